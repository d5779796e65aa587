// Go maps: a Map where `===` is Go's equality, and a hash table otherwise.

import { hashValue, valueEqual } from "./equal.ts"
import { Panic, plainError } from "./panic.ts"
import type { Type } from "./type.ts"

/** The part of Map that generated code uses. */
export interface GoMap<K, V> {
  readonly size: number
  get(key: K): V | undefined
  set(key: K, value: V): unknown
  delete(key: K): unknown
  clear(): void
  entries(): Iterator<[K, V]>
  keys(): Iterator<K>
  values(): Iterator<V>
}

class Entry<K, V> {
  declare key: K
  /** Undefined once the entry is deleted. */
  declare value: V | undefined
  declare readonly hash: number
  declare next: Entry<K, V> | null

  constructor(key: K, value: V, hash: number, next: Entry<K, V> | null) {
    this.key = key
    this.value = value
    this.hash = hash
    this.next = next
  }
}

const FIRST_BITS = 3

class HashMap<K, V> implements GoMap<K, V> {
  declare size: number
  declare readonly keyType: Type
  /** There are two to the power of `bits` buckets. */
  declare private bits: number
  declare private buckets: (Entry<K, V> | null)[]
  /** In order of insertion. A loop keeps the array that it started with. */
  declare private order: Entry<K, V>[]

  constructor(keyType: Type) {
    this.size = 0
    this.keyType = keyType
    this.bits = FIRST_BITS
    this.buckets = [null, null, null, null, null, null, null, null]
    this.order = []
  }

  private bucket(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> (32 - this.bits)
  }

  private hash(key: K): number {
    const own = this.keyType.class?.hash
    return own === undefined ? hashValue(key, this.keyType) : own(key)
  }

  private find(key: K, hash: number): Entry<K, V> | null {
    let entry = this.buckets[this.bucket(hash)]
    while (entry !== null && !(entry.hash === hash && valueEqual(entry.key, key, this.keyType))) entry = entry.next
    return entry
  }

  /** Go words the error for an unhashable key differently in an empty map. */
  private checkHashable(key: K): undefined {
    try {
      this.hash(key)
    } catch (error) {
      if (!(error instanceof Panic)) throw error
      throw plainError(error.text!.replace("runtime error: ", "").replace("type ", "type: "))
    }
  }

  get(key: K): V | undefined {
    return this.size === 0 ? this.checkHashable(key) : this.find(key, this.hash(key))?.value
  }

  set(key: K, value: V): void {
    const hash = this.hash(key)
    const found = this.find(key, hash)
    if (found !== null) {
      // Equal keys can differ, as 0 and -0 do, and Go keeps the latest.
      found.key = key
      found.value = value
      return
    }
    if (this.order.length >= this.buckets.length) this.rebuild()
    const at = this.bucket(hash)
    this.order.push((this.buckets[at] = new Entry(key, value, hash, this.buckets[at])))
    this.size++
  }

  /** Forgets deleted entries, and makes room for as many again as are left. */
  private rebuild(): void {
    if (this.size < this.order.length) this.order = this.order.filter((entry) => entry.value !== undefined)
    this.bits = Math.max(FIRST_BITS, 33 - Math.clz32(Math.max(this.size - 1, 0)))
    const buckets = (this.buckets = new Array(1 << this.bits).fill(null))
    for (const entry of this.order) {
      const at = this.bucket(entry.hash)
      entry.next = buckets[at]
      buckets[at] = entry
    }
  }

  delete(key: K): void {
    if (this.size === 0) return this.checkHashable(key)
    const hash = this.hash(key)
    const found = this.find(key, hash)
    if (found === null) return
    const at = this.bucket(hash)
    let before = this.buckets[at]!
    if (before === found) {
      this.buckets[at] = found.next
    } else {
      while (before.next !== found) before = before.next!
      before.next = found.next
    }
    found.value = undefined
    this.size--
  }

  clear(): void {
    for (const entry of this.order) entry.value = undefined
    this.size = 0
    this.order = []
    this.rebuild()
  }

  entries(): Iterator<[K, V]> {
    return new Walk(this.order, (entry) => [entry.key, entry.value!])
  }

  keys(): Iterator<K> {
    return new Walk(this.order, (entry) => entry.key)
  }

  values(): Iterator<V> {
    return new Walk(this.order, (entry) => entry.value!)
  }
}

class Walk<K, V, T> implements Iterator<T> {
  declare private readonly order: Entry<K, V>[]
  declare private readonly pick: (entry: Entry<K, V>) => T
  declare private at: number

  constructor(order: Entry<K, V>[], pick: (entry: Entry<K, V>) => T) {
    this.order = order
    this.pick = pick
    this.at = 0
  }

  next(): IteratorResult<T> {
    while (this.at < this.order.length) {
      const entry = this.order[this.at++]
      if (entry.value !== undefined) return { value: this.pick(entry), done: false }
    }
    return { value: undefined, done: true }
  }
}

export function makeHashMap<K, V>(keyType: Type, entries: [K, V][] = []): GoMap<K, V> {
  const map = new HashMap<K, V>(keyType)
  for (const [key, value] of entries) map.set(key, value)
  return map
}

/** Stands in for a nil map that is read, if hashing its keys cannot panic. */
export const nilMap: GoMap<any, never> = /*@__PURE__*/ new Map<any, never>()

/** The same, for keys that hold interfaces. */
export function emptyMap(keyType: Type): GoMap<any, never> {
  return new HashMap<any, never>(keyType)
}

export function mapSet<K, V>(map: GoMap<K, V> | null, key: NoInfer<K>, value: NoInfer<V>): void {
  if (map === null) throw plainError("assignment to entry in nil map")
  map.set(key, value)
}

export function mapLookup<K, V>(map: GoMap<K, V> | null, key: NoInfer<K>, zero: NoInfer<V>): [V, boolean] {
  const value = map?.get(key)
  return [value === undefined ? zero : value, value !== undefined]
}

/** A map with the same entries, which it can share because they never change. */
export function cloneMap<M extends GoMap<any, any> | null>(map: M): M {
  if (map instanceof HashMap) return makeHashMap(map.keyType, [...mapEntries(map)]) as M
  return (map === null ? null : new Map(map as unknown as Map<unknown, unknown>)) as M
}

/**
 * Visits no more entries than the map had at the start. Those come first, so
 * none that stays is missed, and a loop that adds entries still ends.
 */
class Bounded<T> implements IterableIterator<T> {
  declare private readonly source: Iterator<T> | undefined
  declare private left: number

  constructor(source: Iterator<T> | undefined, count: number) {
    this.source = source
    this.left = count
  }

  next(): IteratorResult<T> {
    return this.left-- > 0 ? this.source!.next() : { value: undefined, done: true }
  }

  [Symbol.iterator](): this {
    return this
  }
}

export function mapEntries<K, V>(map: GoMap<K, V> | null): IterableIterator<[K, V]> {
  return new Bounded(map?.entries(), map?.size ?? 0)
}

export function mapKeys<K>(map: GoMap<K, any> | null): IterableIterator<K> {
  return new Bounded(map?.keys(), map?.size ?? 0)
}

export function mapValues<V>(map: GoMap<any, V> | null): IterableIterator<V> {
  return new Bounded(map?.values(), map?.size ?? 0)
}
