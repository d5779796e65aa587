// Pointers to anything but a struct, whose object is its own pointer.

import type { Store } from "./slice.ts"

export interface Ref<T> {
  value: T
}

/** A variable whose address is taken. */
export class VarRef<T> implements Ref<T> {
  declare value: T

  constructor(value: T) {
    this.value = value
  }
}

/** A class whose field only ever holds numbers, so that V8 changes a float in place. */
export class NumberRef implements Ref<number> {
  declare value: number

  constructor(value: number) {
    this.value = value
  }
}

export class FieldRef<O, K extends keyof O> implements Ref<O[K]> {
  declare readonly object: O
  declare readonly key: K

  constructor(object: O, key: K) {
    // Reading the field makes a nil struct pointer panic here, as in Go.
    if (object === null) void object![key]
    this.object = object
    this.key = key
  }

  get value(): O[K] {
    return this.object[this.key]
  }

  set value(value: O[K]) {
    this.object[this.key] = value
  }
}

/** Ends the key of an accessor that shows a field as a bigint. See long-fields.ts. */
export const AS_BIGINT = "$$bigint"

/** The property that holds the value of a field. */
export function storedKey(key: string): string {
  return key.replace(AS_BIGINT, "")
}

export class ElemRef<T> implements Ref<T> {
  declare readonly array: Store<T>
  declare readonly offset: number

  constructor(array: Store<T>, offset: number) {
    this.array = array
    this.offset = offset
  }

  get value(): T {
    return this.array[this.offset]
  }

  set value(value: T) {
    this.array[this.offset] = value
  }
}

/** Arrays keep booleans as bytes. */
export class BoolRef extends ElemRef<boolean> {
  override get value(): boolean {
    return !!this.array[this.offset]
  }

  override set value(value: boolean) {
    this.array[this.offset] = value
  }
}

/** A pointer to an array, which may lie inside the array behind a slice. */
export class ArrayRef<T> {
  declare readonly array: Store<T>
  declare readonly offset: number

  constructor(array: Store<T>, offset: number) {
    this.array = array
    this.offset = offset
  }
}

/** From package unsafe: a variable, seen as another type. */
export class ViewRef<T> implements Ref<T> {
  declare private readonly load: () => T
  declare private readonly store: (value: T) => void
  declare readonly sameAddress: (other: ViewRef<T>) => boolean

  constructor(load: () => T, store: (value: T) => void, sameAddress: (other: ViewRef<T>) => boolean) {
    this.load = load
    this.store = store
    this.sameAddress = sameAddress
  }

  get value(): T {
    return this.load()
  }

  set value(value: T) {
    this.store(value)
  }
}

type Pointer = Ref<unknown> | ArrayRef<unknown> | null

export function pointerEqual(a: Pointer, b: Pointer): boolean {
  if (a === b) return true
  if (a instanceof FieldRef) return b instanceof FieldRef && a.object === b.object && a.key === b.key
  if (a instanceof ElemRef) return b instanceof ElemRef && a.array === b.array && a.offset === b.offset
  if (a instanceof ViewRef) return b instanceof ViewRef && a.sameAddress(b)
  if (!(a instanceof ArrayRef && b instanceof ArrayRef)) return false
  // Go puts all empty arrays at one address.
  return a.array === b.array ? a.offset === b.offset : a.array.length === 0 && b.array.length === 0
}

/** The array that a pointer refers to, to read at once and not to write. */
export function loadArray<T>(pointer: ArrayRef<T> | null, length: number): Store<T> {
  const { array, offset } = pointer!
  if (offset === 0 && array.length === length) return array
  return (array as T[]).slice(offset, offset + length)
}
