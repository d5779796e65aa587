// Made-up addresses, for conversions between unsafe.Pointer and uintptr.
//
// A variable gets its address when one is first asked for. If that is through
// the struct or array around it, it lies where Go would have it.

import { addInt, type int, subInt, toUint } from "./int.ts"
import { layoutOf, sizeOf } from "./layout.ts"
import { ArrayRef, ElemRef, FieldRef, storedKey } from "./pointer.ts"
import { Kind, type Type } from "./type.ts"
import { elementPlace, firstScalar, narrow, unsafeAdd, type UnsafePointer } from "./unsafe-pointer.ts"

interface Block {
  start: number
  /** For a struct, its type, if that was known at the time. */
  type: Type | undefined
}

const blocks = /*@__PURE__*/ new WeakMap<object, Block>()
let nextFree = 0xc000010000

function blockOf(object: object, size: number, wanted: number | undefined, type?: Type): Block {
  let block = blocks.get(object)
  if (block === undefined) {
    blocks.set(object, (block = { start: wanted ?? nextFree, type }))
    if (wanted === undefined) nextFree += (Math.floor(size / 64) + 1) * 64
  }
  return block
}

/** The address of a variable. If it has none yet, it gets the one wanted. */
function variableAddress(target: any, type: Type, wanted: number | undefined): number {
  if (target instanceof FieldRef) {
    const keys = Object.keys(target.object)
    const position = keys.indexOf(storedKey(target.key as string))
    const known: Type | undefined = target.object.constructor.$described
    const block = blockOf(target.object, known === undefined ? keys.length * 8 : sizeOf(known), undefined, known)
    return block.start + (block.type === undefined ? position * 8 : layoutOf(block.type).offsets[position])
  }
  if (target instanceof ElemRef || target instanceof ArrayRef) {
    const stride = sizeOf(target instanceof ArrayRef ? type.elem : type)
    const before = target.offset * stride
    const whole = target instanceof ArrayRef && target.array.length === type.length
    if (whole) wanted ??= elementAddress(target, type)
    return blockOf(target.array, target.array.length * stride, whole ? wanted : undefined).start + before
  }
  if (type.kind === Kind.Struct) wanted ??= elementAddress(target, type)
  return blockOf(target, sizeOf(type), wanted, type).start
}

/** Where a struct or array would be, if it is known to be an element. */
function elementAddress(target: unknown, type: Type): number | undefined {
  const place = elementPlace(target, type)
  return place === undefined ? undefined : variableAddress(place, type, undefined)
}

// Go allows the way back from a uintptr only within one expression, so it is
// enough to remember the last few addresses.
const exposed: [int, UnsafePointer][] = []

export function unsafeAddress(pointer: UnsafePointer | null): int {
  if (pointer === null || pointer.target === null) return toUint(pointer?.offset ?? 0)
  let address: int | undefined
  for (let at: UnsafePointer | null = pointer; at !== null; at = narrow(at)) {
    const wanted = address === undefined ? undefined : address - at.offset
    address = addInt(variableAddress(at.target, at.type, wanted), at.offset)
  }
  const result = toUint(address!)
  if (exposed.unshift([result, pointer]) > 16) exposed.pop()
  return result
}

export function unsafeFromAddress(address: int): UnsafePointer | null {
  if (address === 0) return null
  for (const [known, pointer] of exposed) {
    const moved = unsafeAdd(pointer, subInt(address, known))!
    const { type, offset } = firstScalar(moved)
    if (offset === 0 || (offset > 0 && offset < sizeOf(type))) return moved
  }
  return unsafeAdd(null, address)
}
