// A map for entries that come and go, as in a cache.
//
// When V8 rebuilds a Map's table, the old one keeps its entries and points to
// the new. Once one of them is in the old generation, every later entry survives
// each young collection, and the heap grows. Only a new Map ends that chain.

import type { GoMap } from "./map.ts"

/** The entries move to a new Map once this many times their number have gone. */
const TURNOVER = 4
const FEWEST_DELETED = 1024

export class EvictingMap<K, V> implements GoMap<K, V> {
  declare private map: Map<K, V>
  declare private deleted: number

  constructor(entries?: Iterable<[K, V]>) {
    this.map = new Map(entries)
    this.deleted = 0
  }

  get size(): number {
    return this.map.size
  }

  get(key: K): V | undefined {
    return this.map.get(key)
  }

  set(key: K, value: V): void {
    this.map.set(key, value)
  }

  delete(key: K): void {
    if (this.map.delete(key) && ++this.deleted > FEWEST_DELETED + TURNOVER * this.map.size) {
      this.map = new Map(this.map)
      this.deleted = 0
    }
  }

  clear(): void {
    this.map.clear()
  }

  entries(): Iterator<[K, V]> {
    return this.follow(this.map.entries(), ([key]) => (this.map.has(key) ? [key, this.map.get(key)!] : undefined))
  }

  keys(): Iterator<K> {
    return this.follow(this.map.keys(), (key) => (this.map.has(key) ? key : undefined))
  }

  values(): Iterator<V> {
    const entries = this.entries()
    return {
      next() {
        const step = entries.next()
        return step.done ? step : { value: step.value[1], done: false }
      },
    }
  }

  /** If the entries move during a loop, it goes on with the old keys and asks what became of each. */
  private follow<T>(source: Iterator<T>, latest: (item: T) => T | undefined): Iterator<T> {
    const first = this.map
    return {
      next: () => {
        for (;;) {
          const step = source.next()
          if (step.done || this.map === first) return step
          const value = latest(step.value)
          if (value !== undefined) return { value, done: false }
        }
      },
    }
  }
}
