// The intrinsics of internal/goscript/types.go, which read and build types.

import { box } from "./interface.ts"
import { copyValue, fieldPointer, type Raw, store, zeroValue } from "./memory.ts"
import type { Slice } from "./slice.ts"
import { toJSString } from "./string.ts"
import * as types from "./type.ts"
import { type Field, type FieldSpec, Kind, type MethodTable, type Type } from "./type.ts"
import { methodName } from "./type-text.ts"

type T = Type | null

export const typeKind = (type: T): number => type!.kind
export const typeName = (type: T): string => type!.name
export const typePkgPath = (type: T): string => type!.pkg
export const typeElem = (type: T): T => type!.elem
export const typeKey = (type: T): T => type!.key
export const typeLen = (type: T): number => type!.length
export const typeNumIn = (type: T): number => type!.params.length
export const typeIn = (type: T, i: number): T => type!.params[i]
export const typeNumOut = (type: T): number => type!.results.length
export const typeOut = (type: T, i: number): T => type!.results[i]
export const typeVariadic = (type: T): boolean => type!.variadic
export const typeNumField = (type: T): number => type!.fields.length
export const typeField = (type: T, i: number): Field | null => type!.fields[i]
export const typeMirror = (type: T): Raw => type!.mirror

export function setTypeMirror(type: T, mirror: unknown): void {
  type!.mirror = mirror
}

export const fieldName = (field: Field | null): string => field!.name
export const fieldPkgPath = (field: Field | null): string => field!.pkg
export const fieldTag = (field: Field | null): string => field!.tag
export const fieldEmbedded = (field: Field | null): boolean => field!.embedded
export const fieldType = (field: Field | null): T => field!.type

/** The length of the method set. Exported methods come first. */
export const typeNumMethod = (type: T): number => type!.keys.length
export const typeNumExportedMethod = (type: T): number => type!.keys.filter((key) => /^\p{Lu}/u.test(key)).length
export const typeMethodName = (type: T, i: number): string => methodName(type!.keys[i])
export const typeMethodPkgPath = (type: T, i: number): string => type!.spec.packages?.[i] ?? ""

const knownSignatures: Type[][] = []

export const typeMethodSignature = (type: T, i: number): T => (knownSignatures[type!.id] ??= type!.spec.signatures!())[i]

export const pointerTo = (elem: T): T => types.pointerType(elem!)
export const sliceOf = (elem: T): T => types.sliceType(elem!)
export const arrayOf = (elem: T, length: number): T => types.arrayType(elem!, length)
export const mapOf = (key: T, elem: T): T => types.mapType(key!, elem!)
export const chanOf = (elem: T, dir: number): T => types.chanType(elem!, dir)

export function toArray<E>({ array, offset, len }: Slice<E | null>): E[] {
  return (array as E[]).slice(offset, offset + len)
}

export function funcOf(params: Slice<T>, results: Slice<T>, variadic: boolean): T {
  return types.funcType(toArray(params), toArray(results), variadic)
}

export function newField(name: string, pkg: string, type: T, tag: string, embedded: boolean): Field | null {
  const reserved = /^(constructor|__proto__|then|clone|assign|toString|valueOf)$/.test(name)
  return { name, pkg, type: type!, tag, embedded, key: toJSString(name) + (reserved ? "$" : "") }
}

export function structOf(list: Slice<Field | null>): T {
  const fields = toArray(list).map((field, i) => (field.name === "_" ? { ...field, key: `_$${i}` } : field))
  const construct = structClass(fields)
  const promoted = promotedMethods(fields)
  const spec = { class: () => construct, fields: (): FieldSpec[] => fields }
  if (promoted.length === 0) return types.structType(spec)()

  const table: MethodTable = {}
  for (const { field, key } of promoted) {
    table[key] = function (this: types.Box<Raw>, ...args: unknown[]) {
      const receiver = this.$value[field.key]
      return (field.type.kind === Kind.Interface ? receiver : box(field.type, receiver))[key](...args)
    }
  }
  const methods = () => table
  const signatures = () => promoted.map(({ field, index }) => typeMethodSignature(field.type, index)!)
  return types.structType({ ...spec, methods, pointerMethods: methods, signatures, pointerSignatures: signatures })()
}

function structClass(fields: Field[]): types.StructClass {
  return class Struct {
    [key: string]: Raw

    constructor(from?: Struct) {
      for (const { key, type } of fields) this[key] = from === undefined ? zeroValue(type) : copyValue(from[key], type)
    }

    clone(): Struct {
      return new Struct(this)
    }

    assign(from: Struct): void {
      for (const field of fields) store(fieldPointer(this, field), from[field.key], field.type)
    }
  }
}

/** The exported methods of embedded fields whose names nothing else takes. */
function promotedMethods(fields: Field[]): { field: Field; key: string; index: number }[] {
  const all = fields
    .filter((field) => field.embedded)
    .flatMap((field) => field.type.keys.map((key, index) => ({ field, key, index })))
    .filter(({ field, index }) => index < typeNumExportedMethod(field.type))
  const names = [...fields.map((field) => field.name), ...all.map(({ key }) => methodName(key))]
  return all
    .filter(({ key }) => names.indexOf(methodName(key)) === names.lastIndexOf(methodName(key)))
    .sort((a, b) => (methodName(a.key) < methodName(b.key) ? -1 : 1))
}
