// From unsafe.Pointer back to a pointer. Where the two types have different
// forms, the result is a view that converts on each read and write.

import { layoutOf, sizeOf } from "./layout.ts"
import { elemPointer, elemsOf, load, type Raw, store } from "./memory.ts"
import { ArrayRef, ElemRef, FieldRef, type Ref, ViewRef } from "./pointer.ts"
import type { Store } from "./slice.ts"
import { Kind, type Type } from "./type.ts"
import { readMemory, writeMemory } from "./unsafe-bytes.ts"
import {
  casts,
  elementPlace,
  firstScalar,
  narrow,
  unsafeAdd,
  unsafeEqual,
  unsafeFrom,
  type UnsafePointer,
  viewed,
} from "./unsafe-pointer.ts"
import { stringCasts } from "./unsafe-slice.ts"

export function unsafeTo<P = any>(pointer: UnsafePointer | null, type: Type | null): P | null {
  if (pointer === null) return null
  for (let at: UnsafePointer | null = pointer; at !== null; at = narrow(at)) {
    const found = at.offset === 0 && at.target !== null ? sameVariable(at, type!) : null
    if (found === null) continue
    // The way back must lead to the whole variable, not only to this part.
    if (at !== pointer) noteView(found, pointer)
    return found
  }
  const result = typedView(firstScalar(pointer), type!) ?? view(pointer, type!)
  noteView(result, pointer)
  return result
}

function noteView(view: object, origin: UnsafePointer): void {
  casts.unsafeTo = unsafeTo
  viewed.set(view, origin)
}

/** An ordinary pointer to a variable of this type at the address, or null. */
function sameVariable({ target, type: actual }: UnsafePointer, type: Type): Raw {
  if (isSameForm(actual, type)) return target
  if (type.kind === Kind.Struct && target instanceof FieldRef && target.object instanceof type.class!) {
    return type.fields[0].key === target.key ? target.object : null
  }
  if (type.kind === Kind.Array && isSameForm(actual, type.elem!)) {
    const place = elementPlace(target, actual)
    return place === undefined ? null : new ArrayRef(place.array, place.offset)
  }
  return null
}

/** Numbers in a typed array, seen through another typed array. */
function typedView({ target, type: actual, offset }: UnsafePointer, type: Type): Raw {
  if (!(target instanceof ElemRef) || !ArrayBuffer.isView(target.array)) return null
  const elem = type.kind === Kind.Array ? type.elem! : type
  const array = sameBuffer(target.array.buffer, elem)
  const at = (target.array.byteOffset + target.offset * sizeOf(actual) + Number(offset)) / sizeOf(elem)
  if (array === null || !Number.isInteger(at) || at < 0 || at >= array.length) return null
  return elem === type ? elemPointer(array, at, elem) : new ArrayRef(array, at)
}

const bufferViews = /*@__PURE__*/ new WeakMap<object, Store<Raw>[]>()

/** A typed array of these elements over the buffer, if they are kept in one. */
function sameBuffer(buffer: ArrayBufferLike, elem: Type): Store<Raw> | null {
  const sample = elem.kind <= Kind.Float64 ? elemsOf(elem).array(0) : null
  if (!ArrayBuffer.isView(sample)) return null
  const views = bufferViews.get(buffer) ?? []
  bufferViews.set(buffer, views)
  const construct = sample.constructor as new (buffer: ArrayBufferLike, at: number, length: number) => Store<Raw>
  return (views[elem.kind] ??= new construct(buffer, 0, Math.floor(buffer.byteLength / sizeOf(elem))))
}

const sameForms: boolean[][] = []

/** Whether a value of one type is, as it stands, a value of the other. */
function isSameForm(a: Type, b: Type): boolean {
  return a === b || ((sameForms[a.id] ??= [])[b.id] ??= sameForm(a, b, new Set()))
}

function sameForm(a: Type, b: Type, assumed: Set<string>): boolean {
  if (a === b) return true
  if (a.kind !== b.kind) return [a, b].every((type) => type.kind === Kind.Uint || type.kind === Kind.Uintptr)
  const pair = `${a.id} ${b.id}`
  if (assumed.has(pair)) return true
  assumed.add(pair)
  const all = (xs: Type[], ys: Type[]) => xs.length === ys.length && xs.every((x, i) => sameForm(x, ys[i], assumed))
  const parts = (type: Type) =>
    [type.elem, type.key, ...type.params, ...type.fields.map((field) => field.type)].filter((part) => part !== null)
  const keys = (type: Type) => String(type.kind === Kind.Interface ? type.keys : type.fields.map((field) => field.key))
  if (a.kind === Kind.Array && a.length !== b.length) return false
  return keys(a) === keys(b) && all(parts(a), parts(b)) && all(a.results, b.results)
}

const structViews = /*@__PURE__*/ new WeakMap<object, Map<string, Raw>>()

function view(pointer: UnsafePointer, type: Type): Raw {
  if (type.kind === Kind.Array) return new ArrayRef(viewStore(pointer, type.elem!, type.length), 0)
  if (type.kind !== Kind.Struct) return scalarView(pointer, type)

  // A pointer to a struct is compared by identity, so each view is made once.
  const known = structViews.get(pointer.target ?? pointer) ?? new Map<string, Raw>()
  structViews.set(pointer.target ?? pointer, known)
  const key = `${type.id} ${pointer.offset}`
  if (!known.has(key)) known.set(key, structView(pointer, type))
  return known.get(key)
}

function accessors(pointer: UnsafePointer, offset: number, type: Type) {
  const place = () => unsafeTo(unsafeAdd(pointer, offset), type)
  const whole = (at: Raw) =>
    type.kind === Kind.Array && (at.offset !== 0 || at.array.length !== type.length)
      ? viewStore(unsafeAdd(pointer, offset)!, type.elem!, type.length)
      : load(at, type)
  return { get: () => whole(place()), set: (value: Raw) => store(place(), value, type), enumerable: true }
}

function structView(pointer: UnsafePointer, type: Type): Raw {
  const object = Object.create(type.class!.prototype)
  const { offsets } = layoutOf(type)
  for (const [i, field] of type.fields.entries()) {
    Object.defineProperty(object, field.key, accessors(pointer, offsets[i], field.type))
  }
  return object
}

/** An array whose elements are the variables from this address on. */
export function viewStore(pointer: UnsafePointer, elem: Type, length: number): Store<Raw> {
  const at = (index: number) => accessors(pointer, index * sizeOf(elem), elem)
  const window = (start: number, end: number) => viewStore(unsafeAdd(pointer, start * sizeOf(elem))!, elem, end - start)
  const copy = (start = 0, end = length) =>
    elemsOf(elem).arrayOf(end - start, Array.from({ length: end - start }, (_, i) => at(start + i).get()))
  const put = (values: Store<Raw>, start: number) => Array.from(values).forEach((value, i) => at(start + i).set(value))
  // The methods of arrays that element kinds use.
  const members: Record<string | symbol, unknown> = {
    length,
    slice: copy,
    subarray: window,
    set: put,
    copyWithin: (to: number, start: number, end: number) => put(copy(start, end), to),
    fill: (value: Raw, start: number, end: number) => put(new Array(end - start).fill(value), start),
  }
  const stored = (value: Raw) => (elem.kind === Kind.Bool ? Number(value) : value)
  const isIndex = (key: string | symbol): key is string => typeof key === "string" && /^\d+$/.test(key)
  const array = new Proxy(members, {
    get: (_, key) => (isIndex(key) ? stored(at(Number(key)).get()) : members[key]),
    set: (_, key, value) => (at(Number(key)).set(value), true),
  }) as unknown as Store<Raw>
  noteView(array, pointer)
  return array
}

function scalarView(pointer: UnsafePointer, type: Type): Ref<Raw> {
  const { target, type: actual, offset } = firstScalar(pointer)
  const sameAddress = (other: unknown) => unsafeEqual(pointer, viewed.get(other as object)!)
  const forth = offset === 0 && target !== null ? converter(actual, type) : null
  if (forth === null) {
    return new ViewRef(() => readMemory(pointer, type), (value) => writeMemory(pointer, value, type), sameAddress)
  }
  const back = converter(type, actual)!
  return new ViewRef(() => forth(target.value), (value) => (target.value = back(value)), sameAddress)
}

/** The common conversions, which need no address. */
function converter(from: Type, to: Type): ((value: Raw) => Raw) | null {
  const isBytes = (type: Type) => type.kind === Kind.Slice && type.elem!.kind === Kind.Uint8
  const isPointer = (type: Type) => type.kind === Kind.Pointer || type.kind === Kind.UnsafePointer
  if (isBytes(from) && to.kind === Kind.String) return stringCasts.ofBytes
  if (from.kind === Kind.String && isBytes(to)) return stringCasts.bytes
  if (!isPointer(from) || !isPointer(to)) return null
  return (value) => {
    const untyped = from.kind === Kind.Pointer ? unsafeFrom(value, from.elem) : value
    return to.kind === Kind.Pointer ? unsafeTo(untyped, to.elem) : untyped
  }
}
