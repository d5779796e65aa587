// A hash table, for keys whose equality is not `===`.

import { arrayEqual, hashIntegers, hashValue, valueEqual } from "./equal.ts"
import type { GoMap } from "./map.ts"
import { Panic, plainError } from "./panic.ts"
import { Kind, type Type } from "./type.ts"

/** How to treat the keys of one type. */
interface Keys {
  hash(key: any): number
  equal(a: any, b: any): boolean
  /** Whether equal keys can differ, as 0 and -0 do. Go then keeps the latest. */
  canDiffer: boolean
}

const keysByType: Keys[] = []

function describeKeys(type: Type): Keys {
  const ofIntegers = type.kind === Kind.Array && type.elem!.kind <= Kind.Uintptr
  return {
    hash: ofIntegers ? hashIntegers : (type.class?.hash ?? ((key) => hashValue(key, type))),
    equal: ofIntegers ? arrayEqual : (type.class?.equal ?? ((a, b) => valueEqual(a, b, type))),
    canDiffer: mayHoldFloat(type),
  }
}

function mayHoldFloat({ kind, elem, fields }: Type): boolean {
  if (kind === Kind.Array) return mayHoldFloat(elem!)
  if (kind === Kind.Struct) return fields.some((field) => mayHoldFloat(field.type))
  return kind === Kind.Interface || (kind >= Kind.Float32 && kind <= Kind.Complex128)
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

const FIRST_BITS = 4
/** V8 would store a longer array as a hash table. */
const MOST_BITS = 25

function emptyBuckets<K, V>(bits: number): (Entry<K, V> | null)[] {
  const buckets = new Array(1 << bits)
  for (let i = 0; i < buckets.length; i++) buckets[i] = null
  return buckets
}

export class HashMap<K, V> implements GoMap<K, V> {
  declare size: number
  declare readonly keyType: Type
  declare private readonly ofKeys: Keys
  /** What `get` found last. `m[k]++` then sets it with no second search. */
  declare private recent: Entry<K, V> | null
  /** There are two to the power of `bits` buckets. */
  declare private bits: number
  declare private buckets: (Entry<K, V> | null)[]
  /** In order of insertion. A loop keeps the array that it started with. */
  declare private order: Entry<K, V>[]
  /** How long `order` may get before the table is rebuilt. */
  declare private limit: number

  constructor(keyType: Type) {
    this.size = 0
    this.keyType = keyType
    this.ofKeys = keysByType[keyType.id] ??= describeKeys(keyType)
    this.recent = null
    this.bits = FIRST_BITS
    this.buckets = emptyBuckets(FIRST_BITS)
    this.order = []
    this.limit = 1 << (FIRST_BITS - 1)
  }

  private bucket(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> (32 - this.bits)
  }

  private find(key: K, hash: number): Entry<K, V> | null {
    let entry = this.buckets[this.bucket(hash)]
    while (entry !== null && !(entry.hash === hash && this.ofKeys.equal(entry.key, key))) entry = entry.next
    return entry
  }

  /** Go words the error for an unhashable key differently in an empty map. */
  private checkHashable(key: K): undefined {
    try {
      this.ofKeys.hash(key)
    } catch (error) {
      if (!(error instanceof Panic)) throw error
      throw plainError(error.text!.replace("runtime error: ", "").replace("type ", "type: "))
    }
  }

  get(key: K): V | undefined {
    if (this.size === 0) return this.checkHashable(key)
    return (this.recent = this.find(key, this.ofKeys.hash(key)))?.value
  }

  set(key: K, value: V): void {
    const { recent, ofKeys } = this
    // Comparing interfaces could raise another panic than hashing does.
    if (recent !== null && !ofKeys.canDiffer && recent.value !== undefined && ofKeys.equal(recent.key, key)) {
      recent.value = value
      return
    }
    const hash = ofKeys.hash(key)
    const found = this.find(key, hash)
    if (found !== null) {
      if (ofKeys.canDiffer) found.key = key
      found.value = value
      return
    }
    if (this.order.length >= this.limit) this.rebuild()
    const at = this.bucket(hash)
    this.order.push((this.buckets[at] = new Entry(key, value, hash, this.buckets[at])))
    this.size++
  }

  /** Forgets deleted entries, and makes room for as many again as are left. */
  private rebuild(): void {
    if (this.size < this.order.length) this.order = this.order.filter((entry) => entry.value !== undefined)
    this.bits = Math.max(FIRST_BITS, 34 - Math.clz32(Math.max(this.size - 1, 0)))
    this.limit = 1 << (this.bits - 1)
    this.bits = Math.min(this.bits, MOST_BITS)
    const buckets = (this.buckets = emptyBuckets<K, V>(this.bits))
    for (const entry of this.order) {
      const at = this.bucket(entry.hash)
      entry.next = buckets[at]
      buckets[at] = entry
    }
  }

  delete(key: K): void {
    if (this.size === 0) return this.checkHashable(key)
    const hash = this.ofKeys.hash(key)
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
