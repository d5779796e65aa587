// From unsafe.Pointer back to a pointer. Where the two types have different
// forms, the result is a view that converts on each read and write.

import { Complex } from "./complex.ts"
import { elemPointer, elemsOf, load, type Raw, store } from "./memory.ts"
import { toInt, toUint } from "./int.ts"
import { layoutOf, sizeOf } from "./layout.ts"
import { fatal } from "./panic.ts"
import { ArrayRef, ElemRef, FieldRef, type Ref } from "./pointer.ts"
import type { Store } from "./slice.ts"
import { bytesToString, stringToBytes } from "./string.ts"
import { Kind, type Type } from "./type.ts"
import { typeText } from "./type-text.ts"
import { unsafeAddress } from "./unsafe-address.ts"
import {
  elementPlace,
  firstScalar,
  narrow,
  opaque,
  unsafeAdd,
  unsafeFrom,
  UnsafePointer,
  viewed,
} from "./unsafe-pointer.ts"

export function unsafeTo<P = any>(pointer: UnsafePointer | null, type: Type | null): P | null {
  if (pointer === null) return null
  for (let at: UnsafePointer | null = pointer; at !== null; at = narrow(at)) {
    const found = at.offset === 0 && at.target !== null ? sameVariable(at, type!) : null
    if (found !== null) return found
  }
  const result = typedView(firstScalar(pointer), type!) ?? view(pointer, type!)
  viewed.set(result, pointer)
  return result
}

function unsupported(pointer: UnsafePointer, type: Type): never {
  const from = pointer.target === null ? "an address" : "a variable of type " + typeText(pointer.type)
  fatal(`unsupported use of unsafe: ${from} cannot be used as ${typeText(type)}`)
}

/** An ordinary pointer to a variable of this type at the address, or null. */
function sameVariable({ target, type: actual }: UnsafePointer, type: Type): Raw {
  if (sameForm(actual, type)) return target
  if (type.kind === Kind.Struct && target instanceof FieldRef && target.object instanceof type.class!) {
    return type.fields[0].key === target.key ? target.object : null
  }
  if (type.kind === Kind.Array && sameForm(actual, type.elem!)) {
    const place = elementPlace(target, actual)
    return place === undefined ? null : new ArrayRef(place.array, place.offset)
  }
  return null
}

/** Numbers in a typed array, seen through another typed array. */
function typedView({ target, type: actual, offset }: UnsafePointer, type: Type): Raw {
  if (!(target instanceof ElemRef) || !ArrayBuffer.isView(target.array)) return null
  const elem = type.kind === Kind.Array ? type.elem! : type
  const array = sameBuffer(target.array.buffer, elem)
  const at = (target.array.byteOffset + target.offset * sizeOf(actual) + Number(offset)) / sizeOf(elem)
  if (array === null || !Number.isInteger(at) || at < 0 || at >= array.length) return null
  return elem === type ? elemPointer(array, at, elem) : new ArrayRef(array, at)
}

const bufferViews = /*@__PURE__*/ new WeakMap<object, Store<Raw>[]>()

/** A typed array of these elements over the buffer, if they are kept in one. */
function sameBuffer(buffer: ArrayBufferLike, elem: Type): Store<Raw> | null {
  const sample = elem.kind <= Kind.Float64 ? elemsOf(elem).array(0) : null
  if (!ArrayBuffer.isView(sample)) return null
  const views = bufferViews.get(buffer) ?? []
  bufferViews.set(buffer, views)
  const construct = sample.constructor as new (buffer: ArrayBufferLike, at: number, length: number) => Store<Raw>
  return (views[elem.kind] ??= new construct(buffer, 0, Math.floor(buffer.byteLength / sizeOf(elem))))
}

/** Whether a value of one type is, as it stands, a value of the other. */
function sameForm(a: Type, b: Type, assumed: Set<string> = new Set()): boolean {
  if (a === b) return true
  if (a.kind !== b.kind) return [a, b].every((type) => type.kind === Kind.Uint || type.kind === Kind.Uintptr)
  const pair = `${a.id} ${b.id}`
  if (assumed.has(pair)) return true
  assumed.add(pair)
  const all = (xs: Type[], ys: Type[]) => xs.length === ys.length && xs.every((x, i) => sameForm(x, ys[i], assumed))
  const parts = (type: Type) =>
    [type.elem, type.key, ...type.params, ...type.fields.map((field) => field.type)].filter((part) => part !== null)
  const keys = (type: Type) => String(type.kind === Kind.Interface ? type.keys : type.fields.map((field) => field.key))
  if (a.kind === Kind.Array && a.length !== b.length) return false
  return keys(a) === keys(b) && all(parts(a), parts(b)) && all(a.results, b.results)
}

const structViews = /*@__PURE__*/ new WeakMap<object, Map<string, Raw>>()

function view(pointer: UnsafePointer, type: Type): Raw {
  if (type.kind === Kind.Array) return new ArrayRef(viewStore(pointer, type.elem!, type.length), 0)
  if (type.kind !== Kind.Struct) return scalarView(pointer, type)

  // A pointer to a struct is compared by identity, so each view is made once.
  const known = structViews.get(pointer.target ?? pointer) ?? new Map<string, Raw>()
  structViews.set(pointer.target ?? pointer, known)
  const key = `${type.id} ${pointer.offset}`
  if (!known.has(key)) known.set(key, structView(pointer, type))
  return known.get(key)
}

function accessors(pointer: UnsafePointer, offset: number, type: Type) {
  const place = () => unsafeTo(unsafeAdd(pointer, offset), type)
  const whole = (at: Raw) =>
    type.kind === Kind.Array && (at.offset !== 0 || at.array.length !== type.length)
      ? viewStore(unsafeAdd(pointer, offset)!, type.elem!, type.length)
      : load(at, type)
  return { get: () => whole(place()), set: (value: Raw) => store(place(), value, type), enumerable: true }
}

function structView(pointer: UnsafePointer, type: Type): Raw {
  const object = Object.create(type.class!.prototype)
  const { offsets } = layoutOf(type)
  type.fields.forEach((field, i) => Object.defineProperty(object, field.key, accessors(pointer, offsets[i], field.type)))
  return object
}

/** An array whose elements are the variables from this address on. */
export function viewStore(pointer: UnsafePointer, elem: Type, length: number): Store<Raw> {
  const at = (index: number) => accessors(pointer, index * sizeOf(elem), elem)
  const window = (start: number, end: number) => viewStore(unsafeAdd(pointer, start * sizeOf(elem))!, elem, end - start)
  const copy = (start = 0, end = length) =>
    elemsOf(elem).arrayOf(end - start, Array.from({ length: end - start }, (_, i) => at(start + i).get()))
  const put = (values: Store<Raw>, start: number) => Array.from(values).forEach((value, i) => at(start + i).set(value))
  // The methods of arrays that element kinds use.
  const members: Record<string | symbol, unknown> = {
    length,
    slice: copy,
    subarray: window,
    set: put,
    copyWithin: (to: number, start: number, end: number) => put(copy(start, end), to),
    fill: (value: Raw, start: number, end: number) => put(new Array(end - start).fill(value), start),
  }
  const stored = (value: Raw) => (elem.kind === Kind.Bool ? Number(value) : value)
  const isIndex = (key: string | symbol): key is string => typeof key === "string" && /^\d+$/.test(key)
  return new Proxy(members, {
    get: (_, key) => (isIndex(key) ? stored(at(Number(key)).get()) : members[key]),
    set: (_, key, value) => (at(Number(key)).set(value), true),
  }) as unknown as Store<Raw>
}

function converting(get: () => Raw, set: (value: Raw) => void): Ref<Raw> {
  return Object.defineProperty({} as Ref<Raw>, "value", { get, set })
}

function scalarView(pointer: UnsafePointer, type: Type): Ref<Raw> {
  if (type.kind <= Kind.Complex128) {
    return converting(
      () => decode(readBytes(pointer, type), type),
      (value) => writeBytes(pointer, type, encode(value, type)),
    )
  }
  const { target, type: actual, offset } = firstScalar(pointer)
  const forth = offset === 0 && target !== null ? converter(actual, type) : null
  // The cast alone is harmless, and may only be cast back.
  if (forth === null) return converting(() => unsupported(pointer, type), () => unsupported(pointer, type))
  return converting(
    () => forth(target.value),
    (value) => (target.value = converter(type, actual)!(value)),
  )
}

/** Whether its values are, in Go, pointers to something that only Go's runtime knows. */
function isReference({ kind }: Type): boolean {
  return kind === Kind.Chan || kind === Kind.Func || kind === Kind.Map
}

function converter(from: Type, to: Type): ((value: Raw) => Raw) | null {
  const isBytes = (type: Type) => type.kind === Kind.Slice && type.elem!.kind === Kind.Uint8
  const isPointer = (type: Type) => type.kind === Kind.Pointer || type.kind === Kind.UnsafePointer
  if (isBytes(from) && to.kind === Kind.String) return bytesToString
  if (from.kind === Kind.String && isBytes(to)) return (text) => elemsOf(to.elem!).slice(stringToBytes(text), 0, text.length, text.length)
  if (isReference(from) && to.kind === Kind.UnsafePointer) return (value) => unsafeFrom(value, opaque())
  if (from.kind === Kind.UnsafePointer && isReference(to)) {
    return (value) => (value === null ? null : value.type === opaque() ? value.target : unsupported(value, to))
  }
  if (!isPointer(from) || !isPointer(to)) return null
  return (value) => {
    const untyped = from.kind === Kind.Pointer ? unsafeFrom(value, from.elem) : value
    return to.kind === Kind.Pointer ? unsafeTo(untyped, to.elem) : untyped
  }
}

/** The bytes of the variable that holds the byte at this distance. */
function bytesAround(pointer: UnsafePointer, distance: number, type: Type): [UnsafePointer, DataView] {
  const at = firstScalar(unsafeAdd(pointer, distance)!)
  if (at.target === null || at.offset < 0 || at.offset >= sizeOf(at.type)) unsupported(pointer, type)
  if (at.type.kind > Kind.Complex128 && sizeOf(at.type) !== 8) unsupported(at, type)
  return [at, encode(at.target.value, at.type)]
}

function readBytes(pointer: UnsafePointer, type: Type): DataView {
  const bytes = new DataView(new ArrayBuffer(16))
  for (let i = 0; i < sizeOf(type); ) {
    const [at, held] = bytesAround(pointer, i, type)
    for (let k = at.offset; k < sizeOf(at.type) && i < sizeOf(type); ) bytes.setUint8(i++, held.getUint8(k++))
  }
  return bytes
}

function writeBytes(pointer: UnsafePointer, type: Type, bytes: DataView): void {
  for (let i = 0; i < sizeOf(type); ) {
    const [at, held] = bytesAround(pointer, i, type)
    if (at.type.kind > Kind.Complex128) unsupported(at, type)
    for (let k = at.offset; k < sizeOf(at.type) && i < sizeOf(type); ) held.setUint8(k++, bytes.getUint8(i++))
    at.target.value = decode(held, at.type)
  }
}

function encode(value: Raw, type: Type): DataView {
  const bytes = new DataView(new ArrayBuffer(16))
  switch (type.kind) {
    case Kind.Float32: bytes.setFloat32(0, value, true); break
    case Kind.Float64: bytes.setFloat64(0, value, true); break
    case Kind.Complex64: bytes.setFloat32(0, value.re, true); bytes.setFloat32(4, value.im, true); break
    case Kind.Complex128: bytes.setFloat64(0, value.re, true); bytes.setFloat64(8, value.im, true); break
    case Kind.Pointer: bytes.setBigUint64(0, BigInt(unsafeAddress(unsafeFrom(value, type.elem))), true); break
    case Kind.UnsafePointer: bytes.setBigUint64(0, BigInt(unsafeAddress(value)), true); break
    default: bytes.setBigUint64(0, BigInt(isReference(type) ? unsafeAddress(unsafeFrom(value, opaque())) : value), true)
  }
  return bytes
}

function decode(bytes: DataView, type: Type): Raw {
  switch (type.kind) {
    case Kind.Bool: return bytes.getUint8(0) !== 0
    case Kind.Int: return toInt(bytes.getBigInt64(0, true))
    case Kind.Int8: return bytes.getInt8(0)
    case Kind.Int16: return bytes.getInt16(0, true)
    case Kind.Int32: return bytes.getInt32(0, true)
    case Kind.Int64: return bytes.getBigInt64(0, true)
    case Kind.Uint8: return bytes.getUint8(0)
    case Kind.Uint16: return bytes.getUint16(0, true)
    case Kind.Uint32: return bytes.getUint32(0, true)
    case Kind.Uint64: return bytes.getBigUint64(0, true)
    case Kind.Float32: return bytes.getFloat32(0, true)
    case Kind.Float64: return bytes.getFloat64(0, true)
    case Kind.Complex64: return new Complex(bytes.getFloat32(0, true), bytes.getFloat32(4, true))
    case Kind.Complex128: return new Complex(bytes.getFloat64(0, true), bytes.getFloat64(8, true))
    default: return toUint(bytes.getBigUint64(0, true))
  }
}
