// Variables as the bytes that Go has for them, on a little-endian target.

import { Complex } from "./complex.ts"
import { toInt, toUint } from "./int.ts"
import { sizeOf } from "./layout.ts"
import type { Raw } from "./memory.ts"
import { fatal } from "./panic.ts"
import { pointerEqual, type Ref } from "./pointer.ts"
import { nilSlice, Slice } from "./slice.ts"
import { Kind, type Type, uint8Type } from "./type.ts"
import { typeText } from "./type-text.ts"
import { unsafeAddress, unsafeFromAddress } from "./unsafe-address.ts"
import { unsafeTo } from "./unsafe-cast.ts"
import { firstScalar, opaque, unsafeAdd, unsafeFrom, type UnsafePointer } from "./unsafe-pointer.ts"
import { unsafeSlice, unsafeSliceData, unsafeString, unsafeStringData } from "./unsafe-slice.ts"

function unsupported(pointer: UnsafePointer, type: Type): never {
  const from = pointer.target === null ? "an address" : "a variable of type " + typeText(pointer.type)
  fatal(`unsupported use of unsafe: ${from} cannot be used as ${typeText(type)}`)
}

/** Room for any scalar, of which a slice is the largest. */
function newBytes(): DataView {
  return new DataView(new ArrayBuffer(24))
}

/**
 * The last variable written. A header that is filled in word by word passes
 * through states that no string or slice has, so its bytes are kept.
 */
let written: { target: Ref<Raw>; value: Raw; bytes: DataView } | null = null

function bytesOf({ target, type }: UnsafePointer): DataView {
  const unchanged = written !== null && pointerEqual(written.target, target) && Object.is(written.value, target.value)
  return unchanged ? written!.bytes : encode(target.value, type)
}

/** Visits each variable that overlaps a value of this type at the address. */
function overlapping(pointer: UnsafePointer, type: Type, visit: (at: UnsafePointer, start: number, count: number) => void) {
  if (type.kind === Kind.Interface) unsupported(pointer, type)
  for (let start = 0; start < sizeOf(type); ) {
    const moved = unsafeAdd(pointer, start)!
    const at = firstScalar(moved)
    const inside = ({ target, offset, type }: UnsafePointer) => target !== null && offset >= 0 && offset < sizeOf(type)
    if (!inside(at)) {
      // Only padding is in a struct and in none of its fields.
      if (!inside(moved)) unsupported(pointer, type)
      start++
      continue
    }
    if (at.type.kind === Kind.Interface || at.type === opaque()) unsupported(at, type)
    const count = Math.min(sizeOf(at.type) - at.offset, sizeOf(type) - start)
    visit(at, start, count)
    start += count
  }
}

function copyBytes(to: DataView, at: number, from: DataView, start: number, count: number): void {
  for (let i = 0; i < count; i++) to.setUint8(at + i, from.getUint8(start + i))
}

export function readMemory(pointer: UnsafePointer, type: Type): Raw {
  const bytes = newBytes()
  overlapping(pointer, type, (at, start, count) => copyBytes(bytes, start, bytesOf(at), at.offset, count))
  return decode(bytes, type)
}

export function writeMemory(pointer: UnsafePointer, value: Raw, type: Type): void {
  const source = encode(value, type)
  overlapping(pointer, type, (at, start, count) => {
    const bytes = bytesOf(at)
    copyBytes(bytes, at.offset, source, start, count)
    at.target.value = decode(bytes, at.type)
    written = { target: at.target, value: at.target.value, bytes }
  })
}

function encode(value: Raw, type: Type): DataView {
  const bytes = newBytes()
  if (type.kind >= Kind.Float32 && type.kind <= Kind.Complex128) {
    const parts: number[] = type.kind <= Kind.Float64 ? [value] : [value.re, value.im]
    const narrow = sizeOf(type) / parts.length === 4
    for (const [i, part] of parts.entries()) {
      if (narrow) bytes.setFloat32(4 * i, part, true)
      else bytes.setFloat64(8 * i, part, true)
    }
  } else {
    for (const [i, word] of wordsOf(value, type).entries()) bytes.setBigUint64(8 * i, BigInt(word), true)
  }
  return bytes
}

function wordsOf(value: Raw, type: Type): Raw[] {
  const address = (pointer: unknown, elem: Type | null) => unsafeAddress(unsafeFrom(pointer, elem))
  switch (type.kind) {
    case Kind.Chan: case Kind.Func: case Kind.Map: return [address(value, opaque())]
    case Kind.Pointer: return [address(value, type.elem)]
    case Kind.UnsafePointer: return [unsafeAddress(value)]
    case Kind.String: return [address(unsafeStringData(value), uint8Type()), value.length]
    case Kind.Slice: return [address(unsafeSliceData(value, type.elem), type.elem), value.len, value.cap]
    default: return [value]
  }
}

function decode(bytes: DataView, type: Type): Raw {
  switch (type.kind) {
    case Kind.Bool: return bytes.getUint8(0) !== 0
    case Kind.Int: return toInt(bytes.getBigInt64(0, true))
    case Kind.Int8: return bytes.getInt8(0)
    case Kind.Int16: return bytes.getInt16(0, true)
    case Kind.Int32: return bytes.getInt32(0, true)
    case Kind.Int64: return bytes.getBigInt64(0, true)
    case Kind.Uint: case Kind.Uintptr: return toUint(bytes.getBigUint64(0, true))
    case Kind.Uint8: return bytes.getUint8(0)
    case Kind.Uint16: return bytes.getUint16(0, true)
    case Kind.Uint32: return bytes.getUint32(0, true)
    case Kind.Uint64: return bytes.getBigUint64(0, true)
    case Kind.Float32: return bytes.getFloat32(0, true)
    case Kind.Float64: return bytes.getFloat64(0, true)
    case Kind.Complex64: return new Complex(bytes.getFloat32(0, true), bytes.getFloat32(4, true))
    case Kind.Complex128: return new Complex(bytes.getFloat64(0, true), bytes.getFloat64(8, true))
    default: return decodeReference(bytes, type)
  }
}

function decodeReference(bytes: DataView, type: Type): Raw {
  const data = unsafeFromAddress(toUint(bytes.getBigUint64(0, true)))
  const [len, cap] = [toInt(bytes.getBigInt64(8, true)), toInt(bytes.getBigInt64(16, true))]
  if (data === null) return type.kind === Kind.String ? "" : type.kind === Kind.Slice ? nilSlice : null
  switch (type.kind) {
    case Kind.UnsafePointer:
      return data
    case Kind.Pointer:
      return unsafeTo(data, type.elem)
    case Kind.String:
      return unsafeString(unsafeTo(data, uint8Type()), len)
    case Kind.Slice: {
      const whole = unsafeSlice(unsafeTo(data, type.elem), len > cap ? len : cap, type.elem)
      return new Slice(whole.array, whole.offset, len, whole.cap)
    }
    default:
      return data.type === opaque() ? data.target : unsupported(data, type)
  }
}
