// Go maps: a Map where `===` is Go's equality, and a hash table otherwise.

import { EvictingMap } from "./evicting-map.ts"
import { HashMap } from "./hash-map.ts"
import { Int64Map } from "./int64-map.ts"
import { plainError } from "./panic.ts"
import { Kind, type Type } from "./type.ts"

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

function filled<K, V>(map: GoMap<any, V>, entries: Iterable<[K, V]> | undefined): GoMap<K, V> {
  if (entries !== undefined) for (const [key, value] of entries) map.set(key, value)
  return map
}

export function makeHashMap<K, V>(keyType: Type, entries?: [K, V][]): GoMap<K, V> {
  const wide = keyType.kind === Kind.Int64 || keyType.kind === Kind.Uint64
  return filled(wide ? new Int64Map<V>() : new HashMap<K, V>(keyType), entries)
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
  if (map === null) return map
  if (map instanceof Map) return new Map(map) as unknown as M
  const empty = map instanceof HashMap ? new HashMap(map.keyType) : map instanceof Int64Map ? new Int64Map() : new EvictingMap()
  return filled(empty, mapEntries(map)) as M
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
