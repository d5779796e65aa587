// Elements of size zero. They take no memory in Go, so a slice may have up to
// 2^63-1 of them, and one object stands for them all.

import { Elems } from "./elems.ts"
import { addInt, type int, subInt } from "./int.ts"
import { runtimeError } from "./panic.ts"
import { boundsError, Slice, type Store } from "./slice.ts"

/** A store that has `element` at every index, wide ones too. */
function repeated<T>(element: T, length: number): Store<T> {
  const get = (_: unknown, key: string | symbol) =>
    key === "length" ? length : key === "slice" ? (from: number, to: number) => repeated(element, to - from) : element
  return new Proxy({}, { get, set: () => true }) as Store<T>
}

class EmptyElems<T> extends Elems<T> {
  declare private readonly zero: () => T
  declare private store: Store<T> | undefined

  constructor(zero: () => T) {
    super(0, false)
    this.zero = zero
  }

  array(length: number): Store<T> {
    return length > 1024 ? repeated(this.zero(), length) : new Array<T>(length).fill(this.zero())
  }

  override allocate(len: int, cap: int): Slice<T> {
    return new Slice((this.store ??= repeated(this.zero(), Number.MAX_SAFE_INTEGER)), 0, len, cap)
  }

  override make(len: int, cap: int = len): Slice<T> {
    if (len >= 0 && len <= cap && cap < 2 ** 63) return this.allocate(len, cap)
    throw runtimeError(`makeslice: ${len >= 0 && len < 2 ** 63 ? "cap" : "len"} out of range`)
  }

  override grow(s: Slice<T>, needed: int): Slice<T> {
    return this.allocate(s.len, needed)
  }

  private extend(s: Slice<T>, count: int): Slice<T> {
    if (count === 0) return s
    const len = addInt(s.len, count)
    if (len < 0) throw runtimeError("growslice: len out of range")
    return this.allocate(len, len > s.cap ? len : s.cap)
  }

  push(s: Slice<T>): Slice<T> {
    return this.extend(s, 1)
  }

  override appendEach(s: Slice<T>, values: T[]): Slice<T> {
    return this.extend(s, values.length)
  }

  override appendSlice(s: Slice<T>, more: Slice<T>): Slice<T> {
    return this.extend(s, more.len)
  }

  override slice(s: Slice<T>, low: int = 0, high: int = s.len, max?: int): Slice<T> {
    const end = max ?? s.cap
    if (low >= 0 && low <= high && high <= end && end <= s.cap) {
      return s.cap === 0 ? s : this.allocate(subInt(high, low), subInt(end, low))
    }
    throw boundsError(max === undefined ? [low, high] : [low, high, max], s.cap, "capacity")
  }

  override cloneArray(from: Store<T>): Store<T> {
    return from
  }

  move(): void {}
  clear(): void {}
}

export function emptyElems<T>(zero: () => T): Elems<T> {
  return new EmptyElems(zero)
}
