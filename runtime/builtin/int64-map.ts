// A map with int64 or uint64 keys. Engines hash a bigint more than twice as
// slowly as a small integer, so each key that fits is stored as one.

import { highHalf, joinUint64, lastLowHalf } from "./long.ts"
import type { GoMap } from "./map.ts"

function stored(key: bigint): number | bigint {
  return highHalf(key) === 0 ? lastLowHalf() : key
}

function restored(key: number | bigint): bigint {
  return typeof key === "number" ? joinUint64(0, key) : key
}

export class Int64Map<V> implements GoMap<bigint, V> {
  private readonly map = new Map<number | bigint, V>()

  get size(): number {
    return this.map.size
  }

  get(key: bigint): V | undefined {
    return this.map.get(stored(key))
  }

  set(key: bigint, value: V): void {
    this.map.set(stored(key), value)
  }

  delete(key: bigint): void {
    this.map.delete(stored(key))
  }

  clear(): void {
    this.map.clear()
  }

  *entries(): Iterator<[bigint, V]> {
    for (const [key, value] of this.map) yield [restored(key), value]
  }

  *keys(): Iterator<bigint> {
    for (const key of this.map.keys()) yield restored(key)
  }

  values(): Iterator<V> {
    return this.map.values()
  }
}
