// The forms of `any`, of type parameters, and of values that only Go can use.

import { interfaces } from "../elems.ts"
import { typeOf, valueOf } from "../interface.ts"
import { toJSString } from "../string.ts"
import {
  anyType, float64Type, int64Type, Kind, mapType, sliceType, stringType, type Type, uint8Type,
} from "../type.ts"
import { bytesForm } from "./collections.ts"
import { errorForm, Foreign, foreignType, type Implementer, instanceToGo, instanceToJS, thrownToGo } from "./errors.ts"
import { type Form, lazily, Mismatch } from "./form.ts"
import { safeInteger, stringForm } from "./scalars.ts"

const foreign = /*@__PURE__*/ lazily(() => foreignType({}))

/** A primitive as the Go value that is most like it, and anything else as itself. */
function shallowToGo(value: any): any {
  switch (typeof value) {
    case "boolean":
      return value
    case "string":
      return /\p{Cs}/u.test(value) ? foreign()(value) : stringForm.toGo(value)
    case "number":
      return Number.isSafeInteger(value) && !Object.is(value, -0) ? value : float64Type().box(value)
    case "bigint":
      return BigInt.asIntN(64, value) === value ? int64Type().box(value) : foreign()(value)
    default:
      return value === null ? null : foreign()(value)
  }
}

function deepToGo(value: any, known: Implementer[], parents: unknown[]): any {
  if (value === undefined || value === null) return null
  if (typeof value !== "object") return shallowToGo(value)
  const boxed = value.$boxed ?? instanceToGo(known, value)
  if (boxed !== undefined) return boxed
  if (value instanceof Error) return thrownToGo(value)
  if (value instanceof Uint8Array) return sliceType(uint8Type()).box(bytesForm.toGo(value))
  if (parents.includes(value)) throw new Mismatch("free of cycles", value)
  const part = (item: unknown) => deepToGo(item, known, [...parents, value])
  if (Array.isArray(value)) return sliceType(anyType()).box(interfaces.of(Array.from(value, part)))
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(value))
  const entries = isPlain ? Object.entries(value) : value instanceof Map ? [...value] : null
  if (!entries?.every(([key]) => typeof key === "string")) return foreign()(value)
  return mapType(stringType(), anyType()).box(new Map(entries.map(([key, item]) => [stringForm.toGo(key), part(item)])))
}

const handles = /*@__PURE__*/ new WeakMap<object, object>()

function handle(boxed: object): object {
  if (!handles.has(boxed)) handles.set(boxed, Object.defineProperty({}, "$boxed", { value: boxed }))
  return handles.get(boxed)!
}

function boxedToJS(boxed: any, known: Implementer[]): unknown {
  if (boxed === null) return null
  if (boxed instanceof Foreign) return boxed.$js
  if (boxed.Error) return errorForm(() => known).toJS(boxed)
  return instanceToJS(known, boxed) ?? typedToJS(valueOf(boxed), typeOf(boxed)!, known, boxed)
}

function typedToJS(value: any, type: Type, known: Implementer[], boxed?: object): unknown {
  const part = (item: any, type: Type) => (type.kind === Kind.Interface ? boxedToJS(item, known) : boxedToJS(type.box(item), known))
  const list = (array: any, offset: number, length: number) =>
    type.elem!.kind === Kind.Uint8
      ? bytesForm.toJS({ array, offset, len: length })
      : Array.from({ length }, (_, i) => {
          const item = array[offset + i]
          return type.elem!.kind === Kind.Bool ? !!item : part(item, type.elem!)
        })
  switch (type.kind) {
    case Kind.Int:
    case Kind.Uint:
    case Kind.Uintptr:
      return safeInteger(value)
    case Kind.String:
      return toJSString(value)
    case Kind.Complex64:
    case Kind.Complex128:
      return { re: value.re, im: value.im }
    case Kind.Slice:
      return list(value.array, value.offset, value.len)
    case Kind.Array:
      return list(value, 0, type.length)
    case Kind.Map: {
      const entries = Array.from<[unknown, unknown]>({ [Symbol.iterator]: () => (value ?? new Map()).entries() })
      const pairs = entries.map(([k, v]) => [part(k, type.key!), part(v, type.elem!)] as const)
      return type.key!.kind === Kind.String ? Object.fromEntries(pairs) : new Map(pairs)
    }
    case Kind.Struct:
      if (type.fields.some((field) => field.pkg !== "")) return handle(boxed!)
      return Object.fromEntries(type.fields.map((field) => [field.key, part(value[field.key], field.type)]))
    default:
      return type.kind <= Kind.Float64 || value === null ? value : handle(boxed!)
  }
}

/** Arrays and plain objects become what encoding/json would make of them. */
export function anyForm(implementers: () => Implementer[] = () => []): Form {
  const known = lazily(implementers)
  return { toGo: (value) => deepToGo(value, known(), []), toJS: (boxed) => boxedToJS(boxed, known()) }
}

/** A value of a type parameter comes back as the value that went in. */
export const parameterForm: Form = { toGo: shallowToGo, toJS: (boxed) => boxedToJS(boxed, []) }

/** unsafe.Pointer, which JavaScript can only hand back. */
export const opaqueForm: Form = {
  toGo(value) {
    if (value !== null && value?.$opaque === undefined) throw new Mismatch("a value that Go made", value)
    return value?.$opaque ?? null
  },
  toJS: (value) => (value === null ? null : { $opaque: value }),
}
