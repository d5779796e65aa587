// Element kinds: how the elements of arrays and slices are stored and copied.
//
// Engines keep type feedback for each function, and a store that has seen many
// kinds of array is slow for all of them. So the common kinds each have their
// own copy of the few lines that touch elements.

import { grownCapacity } from "./capacity.ts"
import type { int } from "./int.ts"
import { fatal, runtimeError } from "./panic.ts"
import type { ArrayRef } from "./pointer.ts"
import { copyHeader, nilSlice, sliceInPlace, Slice, slice, slice3, type Store } from "./slice.ts"

const MAX_ALLOCATION = 0x1_0000_0000_0000
/** Range analysis relies on a length being an int32, unless the elements are bytes or empty. */
export const MAX_LENGTH = 0x7fffffff
export const MAX_BYTES = 0xffffffff
/** Below this many elements, a loop is faster than a call into the engine. */
const SHORT = 24
/** The same, between two arrays, for which the engine needs a new view. */
const SHORT_APART = 64
/** Above this many, a plain array starts as a copy of a blank one, which beats a loop and `fill`. */
const LONG = 48
const LONGEST_BLANK = 16384

function tooLong(): never {
  fatal("out of memory: a slice or array cannot have more than 2^31-1 elements, or 2^32-1 bytes")
}

export abstract class Elems<T> {
  /** The size of an element in Go. */
  declare readonly size: number
  declare readonly hasPointers: boolean

  constructor(size: number, hasPointers: boolean) {
    this.size = size
    this.hasPointers = hasPointers
  }

  get maxLength(): number {
    return MAX_LENGTH
  }

  /** An array of zero values. */
  abstract array(length: number): Store<T>
  /** Stores copies of elements, even if the two ranges overlap. */
  abstract move(to: Store<T>, at: number, from: Store<T>, start: number, count: number): void
  abstract clear(s: Slice<T>): void
  /** Takes over `value`, and the header `s`. */
  abstract push(s: Slice<T>, value: T): Slice<T>

  append(s: Slice<T>, value: T): Slice<T> {
    return this.push(copyHeader(s), value)
  }

  /** A new slice, whose first `len` elements are zero. */
  allocate(len: number, cap: number): Slice<T> {
    return new Slice(this.array(cap), 0, len, cap)
  }

  make(len: int, cap: int = len): Slice<T> {
    if (len >= 0 && len <= cap && this.fits(cap)) return this.allocate(len >>> 0, cap >>> 0)
    throw runtimeError(`makeslice: ${len >= 0 && this.fits(len) ? "cap" : "len"} out of range`)
  }

  private fits(count: int): boolean {
    if (count <= this.maxLength) return count * this.size <= MAX_ALLOCATION
    if (count >= 2 ** 63 || Number(count) * this.size > MAX_ALLOCATION) return false
    tooLong()
  }

  /** Takes over `values`. */
  of(values: T[]): Slice<T> {
    return new Slice(values, 0, values.length, values.length)
  }

  arrayOf(length: number, values: T[]): Store<T> {
    if (values.length === length) return values
    const array = this.array(length)
    for (let i = 0; i < values.length; i++) array[i] = values[i]
    return array
  }

  /** The same elements in a new array with room for `needed`. */
  grow(s: Slice<T>, needed: number): Slice<T> {
    if (!this.fits(needed)) throw runtimeError("growslice: len out of range")
    const cap = grownCapacity(s.cap, needed, this.size, this.hasPointers)
    const grown = this.allocate(0, Math.min(cap, this.maxLength) >>> 0)
    if (s.len > 0) this.move(grown.array, grown.offset, s.array, s.offset, s.len)
    return new Slice(grown.array, grown.offset, s.len, grown.cap)
  }

  appendEach(s: Slice<T>, values: T[]): Slice<T> {
    return this.pushEach(copyHeader(s), values)
  }

  pushEach(s: Slice<T>, values: T[]): Slice<T> {
    if (s.len + values.length > s.cap) s = this.grow(s, s.len + values.length)
    for (let i = 0; i < values.length; i++) this.push(s, values[i])
    return s
  }

  appendSlice(s: Slice<T>, more: Slice<T>): Slice<T> {
    return this.pushSlice(copyHeader(s), more)
  }

  pushSlice(s: Slice<T>, more: Slice<T>): Slice<T> {
    if (more.len === 0) return s
    const len = s.len + more.len
    if (len > s.cap) s = this.grow(s, len)
    this.move(s.array, s.offset + s.len, more.array, more.offset, more.len)
    s.len = len
    return s
  }

  copy(to: Slice<T>, from: Slice<T>): int {
    const count = to.len < from.len ? to.len : from.len
    if (count > 0) this.move(to.array, to.offset, from.array, from.offset, count)
    return count
  }

  slice(s: Slice<T>, low: int = 0, high: int = s.len, max?: int): Slice<T> {
    return max === undefined ? slice(s, low, high) : slice3(s, low, high, max)
  }

  sliceInPlace(s: Slice<T>, low: int, high: int): Slice<T> {
    return sliceInPlace(s, low, high)
  }

  cloneArray(from: Store<T>): Store<T> {
    return (from as T[]).slice()
  }

  assignArray(to: Store<T>, from: Store<T>): void {
    this.move(to, 0, from, 0, from.length)
  }

  storeArray(to: ArrayRef<T> | null, from: Store<T>): void {
    this.move(to!.array, to!.offset, from, 0, from.length)
  }
}

//--- Fixed-width numbers and booleans, in typed arrays -------------------------

interface TypedArray<T> extends Store<T> {
  set(from: Store<T>, at: number): void
  subarray(start: number, end: number): Store<T>
  copyWithin(at: number, start: number, end: number): unknown
  fill(value: T, start: number, end: number): unknown
}

interface TypedArrayClass<T> {
  new (length: number): Store<T>
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Store<T>
}

// Memory for a typed array takes half a microsecond to get, so short slices and
// arrays share a slab of this many bytes.
const SLAB = 8192
/** V8 keeps a typed array up to this size among ordinary objects, which is fast. */
const IN_HEAP = 64

class TypedElems<T> extends Elems<T> {
  declare private readonly construct: TypedArrayClass<T>
  declare private readonly zero: T
  declare private slab: Store<T> | null
  declare private buffer: ArrayBuffer | null
  declare private slabLeft: number

  constructor(construct: TypedArrayClass<T>, size: number, zero: T) {
    super(size, false)
    this.construct = construct
    this.zero = zero
    this.slab = null
    this.buffer = null
    this.slabLeft = 0
  }

  array(length: number): Store<T> {
    const bytes = length * this.size
    if (length > this.maxLength) tooLong()
    if (bytes <= IN_HEAP || bytes > SLAB / 8) return new this.construct(length)
    const start = this.reserve(bytes)
    return new this.construct(this.buffer!, start, length)
  }

  override allocate(len: number, cap: number): Slice<T> {
    const bytes = cap * this.size
    if (bytes > SLAB / 8) return super.allocate(len, cap)
    const start = this.reserve(bytes)
    return new Slice(this.slab!, (start / this.size) | 0, len, cap)
  }

  /** Each part of the slab starts on a word, and even an empty one has a place. */
  private reserve(bytes: number): number {
    const taken = bytes === 0 ? 8 : (bytes + 7) & ~7
    if (taken > this.slabLeft) {
      this.buffer = new ArrayBuffer(SLAB)
      this.slab = new this.construct(this.buffer, 0, SLAB / this.size)
      this.slabLeft = SLAB
    }
    this.slabLeft -= taken
    return SLAB - this.slabLeft - taken
  }

  move(to: Store<T>, at: number, from: Store<T>, start: number, count: number): void {
    if (needsEngine(to, at, from, start, count)) moveTyped(to, at, from, start, count)
    else for (let i = 0; i < count; i++) to[at + i] = from[start + i]
  }

  clear(s: Slice<T>): void {
    if (s.len > 0) (s.array as TypedArray<T>).fill(this.zero, s.offset, s.offset + s.len)
  }

  push(s: Slice<T>, value: T): Slice<T> {
    if (s.len === s.cap) s = this.grow(s, s.len + 1)
    s.array[s.offset + s.len] = value
    s.len++
    return s
  }

  override of(values: T[]): Slice<T> {
    const s = this.allocate(values.length, values.length)
    for (let i = 0; i < values.length; i++) s.array[s.offset + i] = values[i]
    return s
  }

  override arrayOf(length: number, values: T[]): Store<T> {
    const array = this.array(length)
    for (let i = 0; i < values.length; i++) array[i] = values[i]
    return array
  }

  override cloneArray(from: Store<T>): Store<T> {
    const array = this.array(from.length)
    this.move(array, 0, from, 0, from.length)
    return array
  }
}

/** Whether a move is too long for a forward loop, or would overwrite its source. */
function needsEngine(to: unknown, at: number, from: unknown, start: number, count: number): boolean {
  return to === from ? count > SHORT || (at > start && at < start + count) : count > SHORT_APART
}

function moveTyped<T>(to: Store<T>, at: number, from: Store<T>, start: number, count: number): void {
  const target = to as TypedArray<T>
  if (to === from) target.copyWithin(at, start, start + count)
  else if (Array.isArray(to) || Array.isArray(from)) for (let i = 0; i < count; i++) to[at + i] = from[start + i]
  else target.set(count === from.length ? from : (from as TypedArray<T>).subarray(start, start + count), at)
}

class ByteElems extends TypedElems<number> {
  override get maxLength(): number {
    return MAX_BYTES
  }

  override move(to: Store<number>, at: number, from: Store<number>, start: number, count: number): void {
    if (needsEngine(to, at, from, start, count)) moveTyped(to, at, from, start, count)
    else for (let i = 0; i < count; i++) to[at + i] = from[start + i]
  }

  override push(s: Slice<number>, value: number): Slice<number> {
    if (s.len === s.cap) s = this.grow(s, s.len + 1)
    s.array[s.offset + s.len] = value
    s.len++
    return s
  }

  override pushEach(s: Slice<number>, values: number[]): Slice<number> {
    if (s.len + values.length > s.cap) s = this.grow(s, s.len + values.length)
    const { array, offset, len } = s
    for (let i = 0; i < values.length; i++) array[offset + len + i] = values[i]
    s.len = len + values.length
    return s
  }
}

/** For 32 bits and for floats. A store stays fast for up to four kinds of array. */
class NumberElems extends TypedElems<number> {
  override move(to: Store<number>, at: number, from: Store<number>, start: number, count: number): void {
    if (needsEngine(to, at, from, start, count)) moveTyped(to, at, from, start, count)
    else for (let i = 0; i < count; i++) to[at + i] = from[start + i]
  }

  override push(s: Slice<number>, value: number): Slice<number> {
    if (s.len === s.cap) s = this.grow(s, s.len + 1)
    s.array[s.offset + s.len] = value
    s.len++
    return s
  }
}

class BigIntElems extends TypedElems<bigint> {
  override move(to: Store<bigint>, at: number, from: Store<bigint>, start: number, count: number): void {
    if (needsEngine(to, at, from, start, count)) moveTyped(to, at, from, start, count)
    else for (let i = 0; i < count; i++) to[at + i] = from[start + i]
  }

  override push(s: Slice<bigint>, value: bigint): Slice<bigint> {
    if (s.len === s.cap) s = this.grow(s, s.len + 1)
    s.array[s.offset + s.len] = value
    s.len++
    return s
  }
}

export const bytes: Elems<number> = /*@__PURE__*/ new ByteElems(Uint8Array, 1, 0)
/** A store turns a boolean into a byte, and a read must turn it back. */
export const bools: Elems<boolean> = /*@__PURE__*/ new TypedElems(Uint8Array as never, 1, false)
export const int8s: Elems<number> = /*@__PURE__*/ new TypedElems(Int8Array, 1, 0)
export const int16s: Elems<number> = /*@__PURE__*/ new TypedElems(Int16Array, 2, 0)
export const uint16s: Elems<number> = /*@__PURE__*/ new TypedElems(Uint16Array, 2, 0)
export const int32s: Elems<number> = /*@__PURE__*/ new NumberElems(Int32Array, 4, 0)
export const uint32s: Elems<number> = /*@__PURE__*/ new NumberElems(Uint32Array, 4, 0)
export const int64s: Elems<bigint> = /*@__PURE__*/ new BigIntElems(BigInt64Array, 8, 0n)
export const uint64s: Elems<bigint> = /*@__PURE__*/ new BigIntElems(BigUint64Array, 8, 0n)
export const float32s: Elems<number> = /*@__PURE__*/ new NumberElems(Float32Array, 4, 0)
export const float64s: Elems<number> = /*@__PURE__*/ new NumberElems(Float64Array, 8, 0)

//--- Other scalars, in plain arrays --------------------------------------------

/** V8 stores a longer `new Array(n)` as a hash table. */
const LONGEST_PRESIZED = 0x200_0000
/** V8 aborts the process if an array outgrows this. */
const LONGEST_ARRAY = 0x7ff_fff8

function longArray<T>(length: number, zero: T): T[] {
  if (length > LONGEST_ARRAY) fatal(`out of memory: a JavaScript array cannot hold ${length} elements`)
  const part = new Array<T>(2 ** 20).fill(zero)
  const parts = new Array<T[]>(Math.floor(length / part.length)).fill(part)
  return part.slice(0, length % part.length).concat(...parts)
}

const LEAST_SPLICED = 1024

/**
 * Moves a long run a short way, as an insertion or a deletion does, if that is
 * quick. `splice` moves memory, where `copyWithin` goes an element at a time.
 */
function shiftBySplicing<T>(array: Store<T>, at: number, start: number, count: number): boolean {
  const distance = Math.abs(at - start)
  if (distance > SHORT || array.length - start > 3 * count || !Array.isArray(array)) return false
  // The elements that the run leaves behind keep their values.
  const left = at > start ? start : at + count
  const kept = array.slice(left, left + distance)
  array.splice(at > start ? start + count : at, distance)
  array.splice(left, 0, ...kept)
  return true
}

class PlainElems<T> extends Elems<T> {
  declare protected zero: T
  declare private blank: T[]

  constructor(size: number, hasPointers: boolean, zero: T) {
    super(size, hasPointers)
    this.zero = zero
    this.blank = []
  }

  protected fromBlank(length: number): T[] {
    if (length > LONGEST_PRESIZED) return longArray(length, this.zero)
    if (length > LONGEST_BLANK) return this.filled(length)
    if (length > this.blank.length) this.blank = this.filled(2 * length)
    return this.blank.slice(0, length)
  }

  protected filled(length: number): T[] {
    return new Array<T>(length).fill(this.zero)
  }

  array(length: number): Store<T> {
    if (length > LONG) return this.fromBlank(length)
    const zero = this.zero
    const array = new Array<T>(length)
    for (let i = 0; i < length; i++) array[i] = zero
    return array
  }

  move(to: Store<T>, at: number, from: Store<T>, start: number, count: number): void {
    if (count >= LEAST_SPLICED && to === from && shiftBySplicing(to, at, start, count)) return
    if (to === from && at > start) for (let i = count - 1; i >= 0; i--) to[at + i] = from[start + i]
    else for (let i = 0; i < count; i++) to[at + i] = from[start + i]
  }

  clear(s: Slice<T>): void {
    if (s.len > 0) (s.array as T[]).fill(this.zero, s.offset, s.offset + s.len)
  }

  push(s: Slice<T>, value: T): Slice<T> {
    if (s.len === s.cap) s = this.grow(s, s.len + 1)
    s.array[s.offset + s.len] = value
    s.len++
    return s
  }
}

class IntElems extends PlainElems<int> {
  override array(length: number): Store<int> {
    if (length > LONG) return this.fromBlank(length)
    const array = new Array<int>(length)
    for (let i = 0; i < length; i++) array[i] = 0
    return array
  }

  protected override filled(length: number): int[] {
    return new Array<int>(length).fill(0)
  }

  override clear({ array, offset, len }: Slice<int>): void {
    for (let i = 0; i < len; i++) array[offset + i] = 0
  }

  override move(to: Store<int>, at: number, from: Store<int>, start: number, count: number): void {
    if (count >= LEAST_SPLICED && to === from && shiftBySplicing(to, at, start, count)) return
    if (to === from && at > start) for (let i = count - 1; i >= 0; i--) to[at + i] = from[start + i]
    else for (let i = 0; i < count; i++) to[at + i] = from[start + i]
  }

  override push(s: Slice<int>, value: int): Slice<int> {
    if (s.len === s.cap) s = this.grow(s, s.len + 1)
    s.array[s.offset + s.len] = value
    s.len++
    return s
  }
}

/** For short arrays that nothing slices. A typed array takes far longer to make. */
class ShortFloatElems extends PlainElems<number> {
  override array(length: number): Store<number> {
    const array = new Array<number>(length)
    for (let i = 0; i < length; i++) array[i] = 0
    return array
  }

  override assignArray(to: Store<number>, from: Store<number>): void {
    for (let i = 0; i < from.length; i++) to[i] = from[i]
  }
}

export const ints: Elems<int> = /*@__PURE__*/ new IntElems(8, false, 0)
export const shortFloats: Elems<number> = /*@__PURE__*/ new ShortFloatElems(8, false, 0)
export const strings: Elems<string> = /*@__PURE__*/ new PlainElems(16, true, "")
export const slices: Elems<Slice<any>> = /*@__PURE__*/ new PlainElems(24, true, nilSlice)
export const interfaces: Elems<any> = /*@__PURE__*/ new PlainElems(16, true, null)
export const pointers: Elems<any> = /*@__PURE__*/ new PlainElems(8, true, null)

//--- Structs and arrays --------------------------------------------------------

/** Structs that nothing changes in place, so that many elements can be one object. */
class SharedElems<T> extends PlainElems<T> {
  declare private readonly makeZero: () => T

  constructor(zero: () => T, size: number, hasPointers: boolean) {
    super(size, hasPointers, null as T)
    this.makeZero = zero
  }

  override array(length: number): Store<T> {
    this.zero ??= this.makeZero()
    return super.array(length)
  }

  override clear(s: Slice<T>): void {
    this.zero ??= this.makeZero()
    super.clear(s)
  }
}

export function sharedElems<T>(zero: () => T, size: number, hasPointers: boolean): Elems<T> {
  return new SharedElems(zero, size, hasPointers)
}

/**
 * Each element is an object of its own, and is never replaced. An element in
 * spare capacity is `undefined` until a slice first includes it.
 */
abstract class AggregateElems<T> extends Elems<T> {
  protected abstract zero(): T
  protected abstract clone(value: T): T
  protected abstract assign(to: T, from: T): void

  array(length: number): Store<T> {
    return this.allocate(length, length).array
  }

  override allocate(len: number, cap: number): Slice<T> {
    const array = cap > LONGEST_PRESIZED ? longArray(cap, undefined as T) : new Array<T>(cap)
    for (let i = 0; i < len; i++) array[i] = this.zero()
    return new Slice(array, 0, len, cap)
  }

  private put(to: Store<T>, at: number, value: T): void {
    const present = to[at]
    if (present === undefined) to[at] = this.clone(value)
    else this.assign(present, value)
  }

  move(to: Store<T>, at: number, from: Store<T>, start: number, count: number): void {
    if (to === from && at > start) for (let i = count - 1; i >= 0; i--) this.put(to, at + i, from[start + i])
    else for (let i = 0; i < count; i++) this.put(to, at + i, from[start + i])
  }

  clear(s: Slice<T>): void {
    if (s.len === 0) return
    const zero = this.zero()
    for (let i = 0; i < s.len; i++) this.assign(s.array[s.offset + i], zero)
  }

  push(s: Slice<T>, value: T): Slice<T> {
    if (s.len === s.cap) s = this.grow(s, s.len + 1)
    const present = s.array[s.offset + s.len]
    if (present === undefined) s.array[s.offset + s.len] = value
    else this.assign(present, value)
    s.len++
    return s
  }

  override slice(s: Slice<T>, low: int, high: int, max?: int): Slice<T> {
    if (high > s.len) this.createUpTo(s, high)
    return super.slice(s, low, high, max)
  }

  override sliceInPlace(s: Slice<T>, low: int, high: int): Slice<T> {
    if (high > s.len) this.createUpTo(s, high)
    return sliceInPlace(s, low, high)
  }

  private createUpTo({ array, offset, len, cap }: Slice<T>, high: int): void {
    if (high > cap) return
    // The elements that exist are a prefix of the array.
    for (let i = offset + high - 1; i >= offset + len && array[i] === undefined; i--) array[i] = this.zero()
  }

  override cloneArray(from: Store<T>): Store<T> {
    const array = new Array<T>(from.length)
    for (let i = 0; i < from.length; i++) array[i] = this.clone(from[i])
    return array
  }
}

export interface Struct<T> {
  clone(): T
  assign(from: T): void
}

class StructElems<T extends Struct<T>> extends AggregateElems<T> {
  declare protected readonly zero: () => T
  declare protected readonly clone: (value: T) => T
  declare protected readonly assign: (to: T, from: T) => void

  constructor(zero: () => T, size: number, hasPointers: boolean, clone: (value: T) => T, assign: (to: T, from: T) => void) {
    super(size, hasPointers)
    this.zero = zero
    this.clone = clone
    this.assign = assign
  }
}

class ArrayElems<T> extends AggregateElems<Store<T>> {
  declare private readonly inner: Elems<T>
  declare private readonly length: number

  constructor(inner: Elems<T>, length: number) {
    super(inner.size * length, inner.hasPointers)
    this.inner = inner
    this.length = length
  }

  protected zero(): Store<T> {
    return this.inner.array(this.length)
  }

  protected clone(value: Store<T>): Store<T> {
    return this.inner.cloneArray(value)
  }

  protected assign(to: Store<T>, from: Store<T>): void {
    this.inner.assignArray(to, from)
  }
}

export function structElems<T extends Struct<T>>(
  zero: () => T,
  size: number,
  hasPointers: boolean,
  clone = (value: T): T => value.clone(),
  assign = (to: T, from: T): void => to.assign(from),
): Elems<T> {
  return new StructElems(zero, size, hasPointers, clone, assign)
}

export function arrayElems<T>(inner: Elems<T>, length: number): Elems<Store<T>> {
  return new ArrayElems(inner, length)
}
