// Numbers that stand for objects: for hashing, and as made-up addresses.

import { ArrayRef, ElemRef, FieldRef } from "./pointer.ts"
import { Slice } from "./slice.ts"

const ids = /*@__PURE__*/ new WeakMap<object, number>()
let lastId = 0

export function objectId(object: object): number {
  let id = ids.get(object)
  if (id === undefined) ids.set(object, (id = ++lastId))
  return id
}

const bases = /*@__PURE__*/ new WeakMap<object, number>()
let nextBase = 0xc000010000

/** The start of the range of addresses that an object has to itself. */
function baseOf(object: object, size: number): number {
  let base = bases.get(object)
  if (base === undefined) {
    bases.set(object, (base = nextBase))
    nextBase += (Math.floor(size / 64) + 1) * 64
  }
  return base
}

// No value but an aggregate is larger than a slice header.
const LARGEST_SCALAR = 24

/**
 * A stable address for a pointer, map, channel, function or slice. Elements of
 * an array are `stride` apart.
 */
export function addressOf(target: unknown, stride: number = 8): number {
  if (target === null) return 0
  if (target instanceof ElemRef || target instanceof ArrayRef || target instanceof Slice) {
    const { array, offset } = target
    if (ArrayBuffer.isView(array)) {
      const width = (array as unknown as Uint8Array).BYTES_PER_ELEMENT
      return baseOf(array.buffer, array.buffer.byteLength) + array.byteOffset + offset * width
    }
    return baseOf(array, array.length * LARGEST_SCALAR) + offset * Math.min(stride, LARGEST_SCALAR)
  }
  const object: object = target instanceof FieldRef ? target.object : Object(target)
  const keys = Object.keys(object)
  const position = target instanceof FieldRef ? keys.indexOf(target.key as string) : 0
  return baseOf(object, keys.length * 8) + position * 8
}
