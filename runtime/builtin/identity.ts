// Numbers that stand for objects: for hashing and printing.

import { type int, toUint } from "./int.ts"
import { ArrayRef, ElemRef, FieldRef, storedKey } from "./pointer.ts"
import { Slice } from "./slice.ts"

const ids = /*@__PURE__*/ new WeakMap<object, number>()
let lastId = 0

export function objectId(object: object): number {
  let id = ids.get(object)
  if (id === undefined) ids.set(object, (id = ++lastId))
  return id
}

/** Identifies a pointer, map, channel or function, or the start of a slice. */
export function objectAddress(target: unknown): int {
  if (target === null) return 0
  let [holder, position] = [Object(target), 0]
  if (target instanceof FieldRef) {
    ;[holder, position] = [target.object, Object.keys(target.object).indexOf(storedKey(target.key as string))]
  } else if (target instanceof ElemRef || target instanceof ArrayRef || target instanceof Slice) {
    ;[holder, position] = [target.array, target.offset]
  }
  return toUint((BigInt(objectId(holder)) << 32n) + BigInt(position))
}
