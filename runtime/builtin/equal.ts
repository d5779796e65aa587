// Go's equality, and a hash that agrees with it, for values of any type.

import { complexEqual } from "./complex.ts"
import { foldFloat } from "./float.ts"
import { objectId } from "./identity.ts"
import { typeOf } from "./interface.ts"
import { highHalf, lastLowHalf } from "./long.ts"
import { runtimeError } from "./panic.ts"
import { ArrayRef, ElemRef, FieldRef, pointerEqual, ViewRef } from "./pointer.ts"
import type { Store } from "./slice.ts"
import { hashString } from "./string.ts"
import type { UnsafePointer } from "./unsafe-pointer.ts"
import { Kind, type Type } from "./type.ts"
import { typeText } from "./type-text.ts"

const comparable: boolean[] = []

export function isComparable(type: Type | null): boolean {
  switch (type!.kind) {
    case Kind.Func:
    case Kind.Map:
    case Kind.Slice:
      return false
    case Kind.Array:
      return isComparable(type!.elem)
    case Kind.Struct:
      return (comparable[type!.id] ??= type!.fields.every((field) => isComparable(field.type)))
    default:
      return true
  }
}

export function interfaceEqual(a: any, b: any): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b
  const type: Type = a.$type
  if (type !== b.$type) return false
  if (type.unboxed !== null) return a === b || a.$value === b.$value
  if (!isComparable(type)) throw runtimeError("comparing uncomparable type " + typeText(type))
  return valueEqual(a.$value, b.$value, type)
}

export function arrayEqual<T>(a: Store<T>, b: Store<T>, equal?: (a: T, b: T) => boolean): boolean {
  for (let i = 0; i < a.length; i++) {
    if (equal === undefined ? a[i] !== b[i] : !equal(a[i], b[i])) return false
  }
  return true
}

/** `a == b` for a comparable type. */
export function valueEqual(a: any, b: any, known: Type | null): boolean {
  const type = known!
  switch (type.kind) {
    case Kind.Struct:
      if (type.class!.equal !== undefined) return type.class!.equal(a, b)
      for (const { name, key, type: fieldType } of type.fields) {
        if (name !== "_" && !valueEqual(a[key], b[key], fieldType)) return false
      }
      return true
    case Kind.Array:
      for (let i = 0; i < type.length; i++) if (!valueEqual(a[i], b[i], type.elem!)) return false
      return true
    case Kind.Interface:
      return interfaceEqual(a, b)
    case Kind.Pointer:
      return pointerEqual(a, b)
    case Kind.UnsafePointer:
      return a === null ? b === null : (a as UnsafePointer).equals(b)
    case Kind.Complex64:
    case Kind.Complex128:
      return complexEqual(a, b)
    default:
      return a === b
  }
}

export function mix(hash: number, next: number): number {
  return (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + next) | 0
}

export function hashNumber(value: number | bigint | boolean): number {
  return typeof value === "number" && (value | 0) === value ? value | 0 : hashUnusualNumber(value)
}

let nanCount = 0

function hashUnusualNumber(value: number | bigint | boolean): number {
  if (typeof value === "bigint") return mix(highHalf(value), lastLowHalf())
  if (typeof value === "boolean") return value ? 1 : 0
  // NaN equals nothing, so each may go where it crowds the others least.
  return value !== value ? nanCount++ : foldFloat(value)
}

export function hashIntegers(array: Store<number | bigint>): number {
  let result = 0
  for (let i = 0; i < array.length; i++) result = mix(result, hashNumber(array[i]))
  return result
}

export function hashArray<T>(array: Store<T>, hashElement: (element: T) => number): number {
  let result = 0
  for (let i = 0; i < array.length; i++) result = mix(result, hashElement(array[i]))
  return result
}

export function hashObject(object: unknown): number {
  return Object(object) === object ? objectId(object as object) : 0
}

function hashPointer(pointer: unknown): number {
  if (pointer instanceof ViewRef || (pointer instanceof ArrayRef && pointer.array.length === 0)) return 0
  if (pointer instanceof FieldRef) return mix(objectId(pointer.object), hashString(pointer.key as string))
  if (pointer instanceof ElemRef || pointer instanceof ArrayRef) return mix(objectId(pointer.array), pointer.offset)
  return hashObject(pointer)
}

/** The hash of an interface value. It panics if the value is not comparable. */
export function hash(boxed: any): number {
  if (typeof boxed !== "object") return (typeof boxed === "string" ? hashString(boxed) : hashNumber(boxed)) >>> 0
  if (boxed === null) return 0
  const type = typeOf(boxed)!
  if (!isComparable(type)) throw runtimeError("hash of unhashable type " + typeText(type))
  return mix(type.id, hashValue(boxed.$value, type)) >>> 0
}

export function hashValue(value: any, type: Type): number {
  let result = 0
  switch (type.kind) {
    case Kind.Struct:
      if (type.class!.hash !== undefined) return type.class!.hash(value)
      for (const { name, key, type: fieldType } of type.fields) {
        if (name !== "_") result = mix(result, hashValue(value[key], fieldType))
      }
      return result
    case Kind.Array:
      return hashArray(value, (element) => hashValue(element, type.elem!))
    case Kind.String:
      return hashString(value)
    case Kind.Interface:
      return hash(value) | 0
    case Kind.Pointer:
    case Kind.Chan:
      return hashPointer(value)
    case Kind.UnsafePointer:
      return value === null ? 0 : hashPointer((value as UnsafePointer).innermost().target)
    case Kind.Complex64:
    case Kind.Complex128:
      return mix(hashNumber(value.re), hashNumber(value.im))
    default:
      return hashNumber(value)
  }
}
