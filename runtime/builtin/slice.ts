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
 * these fields in every slice, so bounds from the program go through `>>> 0`.
 *
 * Only `sliceInPlace` and the `push` helpers change a header. The compiler calls them
 * where nothing else refers to it.
 */
export class Slice<T> {
  declare readonly array: Store<T>
  declare offset: number
  declare len: int
  declare cap: int

  constructor(array: Store<T>, offset: number, len: int, cap: int) {
    this.array = array
    this.offset = offset
    this.len = len
    this.cap = cap
  }
}

export const nilSlice: Slice<any> = /*@__PURE__*/ new Slice([], 0, 0, 0)

/**
 * Slicing nil gives a new object too. Were it to give either that or the old one,
 * V8 could never leave out the allocation.
 */
export function isNilSlice(s: Slice<unknown>): boolean {
  return s.array === nilSlice.array
}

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
  if (i >= 0 && i < s.len) return (s.offset + i) >>> 0
  throw elementError(s, i)
}

/** The offset of a row that does not exist. Its array holds the failed index and the length. */
const MISSING = -1

/** `table[i]`, ahead of time. If `i` is out of range, indexing the result panics for it. */
export function row<T>(table: Slice<Slice<T>>, i: int): Slice<T> {
  if (i >= 0 && i < table.len) return table.array[table.offset + i]
  return new Slice<any>([i, table.len], MISSING, 0, 0)
}

function elementError(s: Slice<any>, i: int): Panic {
  return s.offset === MISSING ? indexError(s.array[0], s.array[1]) : indexError(i, s.len)
}

export function checkIndex(i: int, length: int): number {
  if (i >= 0 && i < length) return i
  throw indexError(i, length)
}

export function slice<T>(s: Slice<T>, low: int, high: int): Slice<T> {
  const cap = s.cap
  if (!(low >= 0 && low <= high && high <= cap)) throw capacityError(s, low, high)
  return new Slice(s.array, (s.offset + low) >>> 0, (high - low) >>> 0, (cap - low) >>> 0)
}

export function sliceFrom<T>(s: Slice<T>, low: int): Slice<T> {
  const len = s.len
  if (!(low >= 0 && low <= len)) throw capacityError(s, low, len)
  return new Slice(s.array, (s.offset + low) >>> 0, (len - low) >>> 0, (s.cap - low) >>> 0)
}

export function slice3<T>(s: Slice<T>, low: int, high: int, max: int): Slice<T> {
  if (!(low >= 0 && low <= high && high <= max && max <= s.cap)) throw capacityError(s, low, high, max)
  return new Slice(s.array, (s.offset + low) >>> 0, (high - low) >>> 0, (max - low) >>> 0)
}

export function copyHeader<T>(s: Slice<T>): Slice<T> {
  return new Slice(s.array, s.offset, s.len, s.cap)
}

export function sliceInPlace<T>(s: Slice<T>, low: int, high: int = s.len): Slice<T> {
  if (!(low >= 0 && low <= high && high <= s.cap)) throw capacityError(s, low, high)
  if (low !== 0) {
    s.offset = (s.offset + low) >>> 0
    s.cap = (s.cap - low) >>> 0
  }
  s.len = (high - low) >>> 0
  return s
}

function capacityError(s: Slice<unknown>, ...bounds: int[]): Panic {
  return boundsError(bounds, s.cap, "capacity")
}

function sliceStore<T>(array: Store<T>, offset: number, length: int, low: int, high: int, max?: int): Slice<T> {
  const end = max ?? length
  if (low >= 0 && low <= high && high <= end && end <= length) {
    return new Slice(array, (offset + low) >>> 0, (high - low) >>> 0, (end - low) >>> 0)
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
  return isNilSlice(s) ? null : new ArrayRef(s.array, s.offset)
}

/** Whether two slices have an element in common. */
export function overlap<T>(a: Slice<T>, b: Slice<T>): boolean {
  if (a.array !== b.array || a.len === 0 || b.len === 0) return false
  return a.offset < b.offset + b.len && b.offset < a.offset + a.len
}
