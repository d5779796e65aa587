// unsafe.Pointer: a typed pointer and a distance in bytes from it.

import { addInt, type int, type Integer, toInt } from "./int.ts"
import { layoutOf, sizeOf } from "./layout.ts"
import { elemPointer, fieldPointer, type Raw } from "./memory.ts"
import { ElemRef, pointerEqual } from "./pointer.ts"
import { Kind, lazyType, Type, uint8Type } from "./type.ts"

export class UnsafePointer {
  /** Null for an address that belongs to no variable. */
  declare readonly target: Raw
  /** The type of the variable that `target` points to. */
  declare readonly type: Type
  declare readonly offset: int

  constructor(target: Raw, type: Type, offset: int) {
    this.target = target
    this.type = type
    this.offset = offset
  }

  // Methods, so that comparing and hashing interfaces does not keep this file.

  equals(other: UnsafePointer | null): boolean {
    return unsafeEqual(this, other)
  }

  innermost(): UnsafePointer {
    return firstScalar(this)
  }
}

/** The type of what a map, channel or function points to. */
export const opaque = /*@__PURE__*/ lazyType(() => new Type(0, { name: "runtime.object" }))

/** For a pointer or array that came from an unsafe.Pointer, that pointer. */
export const viewed = /*@__PURE__*/ new WeakMap<object, UnsafePointer>()

/** Set along with the first of `viewed`, so that other programs can do without casts. */
export const casts: { unsafeTo?: (pointer: UnsafePointer | null, type: Type | null) => any } = {}

/** For a struct or array that is known to be an element, where it is. */
export const elementPlaces = /*@__PURE__*/ new WeakMap<object, ElemRef<Raw>>()

export function unsafeFrom(pointer: unknown, type: Type | null): UnsafePointer | null {
  return pointer === null ? null : (viewed.get(pointer as object) ?? new UnsafePointer(pointer, type!, 0))
}

export function unsafeAdd(pointer: UnsafePointer | null, bytes: Integer): UnsafePointer | null {
  const { target, type, offset } = pointer ?? new UnsafePointer(null, uint8Type(), 0)
  const sum = addInt(offset, toInt(bytes))
  return target === null && sum === 0 ? null : new UnsafePointer(target, type, sum)
}

/** The element that a pointer refers to, if its array is known. */
export function elementPlace(target: Raw, type: Type): ElemRef<Raw> | undefined {
  if (target instanceof ElemRef) return target
  return elementPlaces.get(type.kind === Kind.Array ? target.array : target)
}

export function placedElemPointer(array: Raw, at: number, type: Type): Raw {
  const pointer = elemPointer(array, at, type)
  if (!(pointer instanceof ElemRef)) elementPlaces.set(array[at], new ElemRef(array, at))
  return pointer
}

/** The same address, from a neighbouring element or from a part. Null if there is none. */
export function narrow({ target, type, offset }: UnsafePointer): UnsafePointer | null {
  if (target === null || typeof offset !== "number") return null
  const element = (array: Raw, start: number, elem: Type) => {
    const size = sizeOf(elem)
    const steps = size === 0 ? 0 : Math.floor(offset / size)
    if (start + steps < 0 || start + steps >= array.length || (size === 0 && offset !== 0)) return null
    return new UnsafePointer(placedElemPointer(array, start + steps, elem), elem, offset - steps * size)
  }
  if (offset !== 0 && (offset < 0 || offset >= sizeOf(type))) {
    const place = elementPlace(target, type)
    if (place !== undefined) return element(place.array, place.offset, type)
    if (type.kind !== Kind.Array) return null
  }
  if (type.kind === Kind.Array) return element(target.array, target.offset, type.elem!)
  if (type.kind !== Kind.Struct) return null
  const { offsets } = layoutOf(type)
  let i = offsets.length - 1
  while (i >= 0 && offsets[i] > offset) i--
  if (i < 0) return null
  const field = type.fields[i]
  return new UnsafePointer(fieldPointer(target, field), field.type, offset - offsets[i])
}

/** The same address, from the innermost variable that contains it. */
export function firstScalar(pointer: UnsafePointer): UnsafePointer {
  for (let next; (next = narrow(pointer)) !== null; ) pointer = next
  return pointer
}

export function unsafeEqual(a: UnsafePointer | null, b: UnsafePointer | null): boolean {
  if (a === null || b === null) return a === b
  const [x, y] = [firstScalar(a), firstScalar(b)]
  return pointerEqual(x.target, y.target) && x.offset === y.offset
}
