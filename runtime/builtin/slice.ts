// Slice headers, indexing and slicing. What allocates or copies is in elems.ts.

import type { int } from "./int.ts"
import { type Panic, runtimeError } from "./panic.ts"
import { ArrayRef } from "./pointer.ts"

/** The elements of a Go array, or of the array behind a slice. */
export interface Store<T> {
  [index: number]: T
  readonly length: number
}

/**
 * A small integer that the engine happens to hold as a float would make it box
 * these fields in every slice, so bounds from the program go through `| 0`.
 */
export class Slice<T> {
  declare readonly array: Store<T>
  declare readonly offset: number
  declare readonly len: int
  declare readonly cap: int

  constructor(array: Store<T>, offset: number, len: int, cap: int) {
    this.array = array
    this.offset = offset
    this.len = len
    this.cap = cap
  }
}

export const nilSlice: Slice<any> = /*@__PURE__*/ new Slice([], 0, 0, 0)

export function indexError(i: int, length: int): Panic {
  return runtimeError(`index out of range [${i}]${i < 0 ? "" : " with length " + length}`)
}

/** The error for bounds that are out of order, or beyond the limit. */
export function boundsError(bounds: int[], limit: int, limitName: "length" | "capacity"): Panic {
  // Go checks from the right, and shows only the bounds that it compared.
  const shown = bounds.map(() => "")
  const last = bounds.length - 1
  let at = last
  while (bounds[at] >= 0 && bounds[at] <= (at === last ? limit : bounds[at + 1])) at--
  shown[at] = String(bounds[at])
  let detail = ""
  if (bounds[at] >= 0) {
    if (at === last) detail = ` with ${limitName} ${limit}`
    else shown[at + 1] = String(bounds[at + 1])
  }
  return runtimeError(`slice bounds out of range [${shown.join(":")}]${detail}`)
}

/** Where element `i` is in `s.array`. */
export function index(s: Slice<unknown>, i: int): number {
  if (i >= 0 && i < s.len) return s.offset + i
  throw indexError(i, s.len)
}

export function checkIndex(i: int, length: int): number {
  if (i >= 0 && i < length) return i
  throw indexError(i, length)
}

export function slice<T>(s: Slice<T>, low: int = 0, high: int = s.len): Slice<T> {
  if (low >= 0 && low <= high && high <= s.cap) {
    return s.cap === 0 ? s : new Slice(s.array, (s.offset + low) | 0, (high - low) | 0, (s.cap - low) | 0)
  }
  throw boundsError([low, high], s.cap, "capacity")
}

export function slice3<T>(s: Slice<T>, low: int, high: int, max: int): Slice<T> {
  if (low >= 0 && low <= high && high <= max && max <= s.cap) {
    return s.cap === 0 ? s : new Slice(s.array, (s.offset + low) | 0, (high - low) | 0, (max - low) | 0)
  }
  throw boundsError([low, high, max], s.cap, "capacity")
}

function sliceStore<T>(array: Store<T>, offset: number, length: int, low: int, high: int, max?: int): Slice<T> {
  const end = max ?? length
  if (low >= 0 && low <= high && high <= end && end <= length) {
    return new Slice(array, (offset + low) | 0, (high - low) | 0, (end - low) | 0)
  }
  throw boundsError(max === undefined ? [low, high] : [low, high, max], length, "length")
}

export function sliceArray<T>(array: Store<T>, low: int = 0, high: int = array.length, max?: int): Slice<T> {
  return sliceStore(array, 0, array.length, low, high, max)
}

export function sliceArrayRef<T>(
  pointer: ArrayRef<T> | null,
  length: int,
  low: int = 0,
  high: int = length,
  max?: int,
): Slice<T> {
  return sliceStore(pointer!.array, pointer!.offset, length, low, high, max)
}

export function sliceToArray<T>(s: Slice<T>, length: int): ArrayRef<T> | null {
  if (s.len < length) {
    throw runtimeError(
      `cannot convert slice with length ${s.len} to array or pointer to array with length ${length}`,
    )
  }
  return s === nilSlice ? null : new ArrayRef(s.array, s.offset)
}

/** Whether two slices have an element in common. */
export function overlap<T>(a: Slice<T>, b: Slice<T>): boolean {
  if (a.array !== b.array || a.len === 0 || b.len === 0) return false
  return a.offset < b.offset + b.len && b.offset < a.offset + a.len
}
