// The intrinsics of internal/goscript/values.go, which work on values of any type.

import { copyComplex } from "./complex-elems.ts"
import { pointers } from "./elems.ts"
import { box } from "./interface.ts"
import { type GoMap, makeHashMap, mapEntries } from "./map.ts"
import { elemPointer, elemsOf, isComplex, load, type Raw } from "./memory.ts"
import type { Panic } from "./panic.ts"
import { toArray } from "./reflect-type.ts"
import { Slice } from "./slice.ts"
import { type Field, Kind, type Type } from "./type.ts"

type T = Type | null

export const toRaw = (value: unknown): Raw => value
export const fromRaw = (value: Raw): Raw => value
export const fieldValue = (object: Raw, field: Field | null): Raw => object[field!.key]

export function arrayValue(array: Raw, i: number, elem: T): Raw {
  return elem!.kind === Kind.Bool ? !!array[i] : isComplex(elem!) ? copyComplex(array[i]) : array[i]
}

/** Element `i` of a slice, or through a pointer to an array. */
export function indexPointer(holder: Raw, i: number, elem: T): Raw {
  return elemPointer(holder.array, holder.offset + i, elem!)
}
export { indexPointer as arrayPointer }

export const makeSlice = (elem: T, len: number, cap: number): Raw => elemsOf(elem!).make(len, cap)
export const growSlice = (s: Raw, needed: number, elem: T): Raw => elemsOf(elem!).grow(s, needed)
export const copySlice = (to: Raw, from: Raw, elem: T): number => elemsOf(elem!).copy(to, from)
export const clearSlice = (s: Raw, elem: T): void => elemsOf(elem!).clear(s)

export function reslice(s: Raw, low: number, high: number, max: number, elem: T): Raw {
  return elemsOf(elem!).slice(s, low, high, max)
}

export const sameStart = (a: Raw, b: Raw): boolean => a.array === b.array && a.offset === b.offset

export function arrayAsSlice(pointer: Raw, length: number): Raw {
  return new Slice(pointer.array, pointer.offset, length, length)
}

export function swapElements(s: Raw, i: number, j: number, elem: T): void {
  const { array, offset } = s
  if (elem!.kind === Kind.Struct ? !elem!.class!.sharedAsElement : elem!.kind === Kind.Array) {
    swapContents(array[offset + i], array[offset + j], elem!)
  } else {
    const held = array[offset + i]
    array[offset + i] = array[offset + j]
    array[offset + j] = held
  }
}

/** Pointers to the two stay valid, so they trade values and not places. */
function swapContents(a: Raw, b: Raw, type: Type): void {
  if (type.kind === Kind.Struct) {
    const held = a.clone()
    a.assign(b)
    b.assign(held)
  } else {
    const elems = elemsOf(type.elem!)
    const held = elems.cloneArray(a)
    elems.assignArray(a, b)
    elems.assignArray(b, held)
  }
}

export function makeMap(key: T, _elem?: T): Raw {
  const { kind, elem } = key!
  const byIdentity =
    (kind <= Kind.Uintptr && kind !== Kind.Int64 && kind !== Kind.Uint64) ||
    kind === Kind.String ||
    kind === Kind.Chan ||
    (kind === Kind.Pointer && elem!.kind === Kind.Struct)
  return byIdentity ? new Map() : makeHashMap(key!)
}

export function mapFind(map: GoMap<Raw, Raw> | Raw, key: Raw, keyType: T): [Raw, boolean] {
  const value = (map ?? makeMap(keyType)).get(key)
  return [value ?? null, value !== undefined]
}

export const mapIterate = (map: Raw): Raw => mapEntries(map)

export function mapNext(iterator: Raw): [Raw, Raw, boolean] {
  const { value, done } = iterator.next()
  return done ? [null, null, false] : [value[0], value[1], true]
}

/** Applies `next` to a result now or, if the call suspended, when it ends. */
function whenDone<R>(result: unknown, next: (result: Raw) => R): R {
  return result instanceof Promise ? (result.then(next) as R) : next(result)
}

export function callFunc(fn: Raw, args: Slice<Raw>, resultCount: number, _signature?: T): Slice<Raw> {
  return whenDone(fn(...toArray(args)), (result) =>
    pointers.of(resultCount === 0 ? [] : resultCount === 1 ? [result] : result),
  )
}

/** A function of any type that calls `body` between `pack` and `unpack`. */
export function makeFunc<V>(
  paramCount: number,
  pack: ((args: Slice<Raw>) => V) | null,
  body: ((args: V, $panic?: Panic) => V | Promise<V>) | null,
  unpack: ((results: V) => Slice<Raw>) | null,
  _signature?: T,
): Raw {
  return (...args: Raw[]) =>
    whenDone(body!(pack!(pointers.of(args.slice(0, paramCount))), args[paramCount]), (packed) => {
      const results = toArray<Raw>(unpack!(packed))
      return results.length <= 1 ? results[0] : results
    })
}

/** Method `i` of the type, on a receiver that is read at each call. */
export function bindMethod(type: T, i: number, receiver: Raw, indirect: boolean): Raw {
  const unbound = methodFunc(type, i)
  return (...args: Raw[]) => unbound(indirect ? load(receiver, type) : receiver, ...args)
}

/** Method `i` of the type, as a function that takes the receiver first. */
export function methodFunc(type: T, i: number): Raw {
  const key = type!.keys[i]
  const boxed = (receiver: Raw) => (type!.kind === Kind.Interface ? receiver : box(type, receiver))
  return (receiver: Raw, ...args: Raw[]) => boxed(receiver)[key](...args)
}
