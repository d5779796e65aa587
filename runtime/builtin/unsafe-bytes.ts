// Variables as the bytes that Go has for them, on a little-endian target.

import { Complex } from "./complex.ts"
import { type int, type Integer, toInt, toUint } from "./int.ts"
import { typeOf, valueOf } from "./interface.ts"
import { layoutOf, sizeOf } from "./layout.ts"
import { copyValue, load, newPointer, type Raw } from "./memory.ts"
import { fatal } from "./panic.ts"
import { pointerEqual, type Ref, VarRef } from "./pointer.ts"
import { nilSlice, Slice } from "./slice.ts"
import { Kind, Type, uint8Type, unsafePointerType } from "./type.ts"
import { typeText } from "./type-text.ts"
import { unsafeAddress, unsafeFromAddress } from "./unsafe-address.ts"
import { unsafeTo } from "./unsafe-cast.ts"
import { firstScalar, opaque, unsafeAdd, unsafeFrom, UnsafePointer } from "./unsafe-pointer.ts"
import { stringCasts, stringData, unsafeSlice, unsafeSliceData } from "./unsafe-slice.ts"

function unsupported(pointer: UnsafePointer, type: Type): never {
  const from = pointer.target === null ? "an address" : "a variable of type " + typeText(pointer.type)
  fatal(`unsupported use of unsafe: ${from} cannot be used as ${typeText(type)}`)
}

/**
 * The memory of one scalar, of which a slice is the largest. A word that holds
 * a pointer keeps it as one, and gets an address only if read as a number.
 */
class Image {
  private readonly data = new DataView(new ArrayBuffer(24))
  private readonly pointers: (UnsafePointer | undefined)[] = []

  get bytes(): DataView {
    for (const [i, pointer] of this.pointers.entries()) {
      if (pointer !== undefined) this.data.setBigUint64(8 * i, BigInt(unsafeAddress(pointer)), true)
    }
    return this.data
  }

  pointer(word: number): UnsafePointer | null {
    return this.pointers[word] ?? unsafeFromAddress(toUint(this.data.getBigUint64(8 * word, true)))
  }

  int(word: number): int {
    return toInt((this.pointers[word] === undefined ? this.data : this.bytes).getBigInt64(8 * word, true))
  }

  setWord(word: number, value: UnsafePointer | Integer | boolean | null): void {
    this.pointers[word] = value instanceof UnsafePointer ? value : undefined
    this.data.setBigUint64(8 * word, BigInt(typeof value === "object" ? 0 : value), true)
  }

  copy(at: number, from: Image, start: number, count: number): void {
    if ((at | start | count) % 8 === 0) {
      for (let i = 0; i < count; i += 8) {
        this.setWord((at + i) / 8, from.pointers[(start + i) / 8] ?? from.int((start + i) / 8))
      }
      return
    }
    const [target, source] = [this.bytes, from.bytes]
    for (let i = 0; i < count; i++) {
      target.setUint8(at + i, source.getUint8(start + i))
      this.pointers[(at + i) >> 3] = undefined
    }
  }
}

/**
 * The last variable written. A header that is filled in word by word passes
 * through states that no value has, so its image is kept.
 */
let written: { target: Ref<Raw>; value: Raw; image: Image } | null = null

function imageOf({ target, type }: UnsafePointer): Image {
  const unchanged = written !== null && pointerEqual(written.target, target) && Object.is(written.value, target.value)
  return unchanged ? written!.image : encode(target.value, type)
}

/** Visits each variable that overlaps a value of this type at the address. */
function overlapping(
  pointer: UnsafePointer,
  type: Type,
  visit: (at: UnsafePointer, start: number, count: number) => void,
): void {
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
    if (at.type === opaque()) unsupported(at, type)
    const count = Math.min(sizeOf(at.type) - at.offset, sizeOf(type) - start)
    visit(at, start, count)
    start += count
  }
}

export function readMemory(pointer: UnsafePointer, type: Type): Raw {
  const image = new Image()
  // A copy of a string's bytes serves another string or a slice, but its address would mislead.
  const isSound = stringCasts.located || type.kind === Kind.String || type.kind === Kind.Slice
  overlapping(pointer, type, (at, start, count) => {
    if (!isSound && at.type.kind === Kind.String && at.offset < 8) stringData()
    image.copy(start, imageOf(at), at.offset, count)
  })
  return decode(image, type)
}

export function writeMemory(pointer: UnsafePointer, value: Raw, type: Type): void {
  const source = encode(value, type)
  overlapping(pointer, type, (at, start, count) => {
    const image = imageOf(at)
    image.copy(at.offset, source, start, count)
    at.target.value = decode(image, at.type)
    written = { target: at.target, value: at.target.value, image }
  })
}

function encode(value: Raw, type: Type): Image {
  const image = new Image()
  if (type.kind >= Kind.Float32 && type.kind <= Kind.Complex128) {
    const parts: number[] = type.kind <= Kind.Float64 ? [value] : [value.re, value.im]
    const narrow = sizeOf(type) / parts.length === 4
    for (const [i, part] of parts.entries()) {
      if (narrow) image.bytes.setFloat32(4 * i, part, true)
      else image.bytes.setFloat64(8 * i, part, true)
    }
  } else {
    for (const [i, word] of wordsOf(value, type).entries()) image.setWord(i, word)
  }
  return image
}

function wordsOf(value: Raw, type: Type): Raw[] {
  switch (type.kind) {
    case Kind.Chan: case Kind.Func: case Kind.Map: return [unsafeFrom(value, opaque())]
    case Kind.Pointer: return [unsafeFrom(value, type.elem)]
    case Kind.String: return [unsafeFrom(stringCasts.data(value), uint8Type()), String(value).length]
    case Kind.Slice: return [unsafeFrom(unsafeSliceData(value, type.elem), type.elem), value.len, value.cap]
    case Kind.Interface: return value === null ? [] : [unsafeFrom(typeOf(value), opaque()), dataWord(value)]
    default: return [value]
  }
}

/** Whether an interface holds a value of this type itself, and not a pointer to it. */
function isDirect(type: Type): boolean {
  return sizeOf(type) === 8 && layoutOf(type).hasPointers
}

function dataWord(boxed: any): UnsafePointer | null {
  const [type, value] = [typeOf(boxed)!, valueOf(boxed)]
  const variable = unsafeFrom(newPointer(value, type), type)!
  return isDirect(type) ? readMemory(variable, unsafePointerType()) : variable
}

function decodeInterface(typeWord: UnsafePointer, data: UnsafePointer | null, iface: Type): Raw {
  const type = typeWord.target
  if (!(type instanceof Type)) unsupported(typeWord, iface)
  if (type.kind === Kind.Pointer) return type.box(unsafeTo(data, type.elem))
  const variable = isDirect(type) ? unsafeFrom(new VarRef(data), unsafePointerType()) : data
  return variable === null ? null : type.box(copyValue(load(unsafeTo(variable, type), type), type))
}

function decode(image: Image, type: Type): Raw {
  if (type.kind > Kind.Complex128) return decodeReference(image, type)
  const bytes = image.bytes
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
    default: return new Complex(bytes.getFloat64(0, true), bytes.getFloat64(8, true))
  }
}

function decodeReference(image: Image, type: Type): Raw {
  const data = image.pointer(0)
  if (data === null) return type.kind === Kind.String ? "" : type.kind === Kind.Slice ? nilSlice : null
  switch (type.kind) {
    case Kind.UnsafePointer:
      return data
    case Kind.Pointer:
      return unsafeTo(data, type.elem)
    case Kind.String:
      return stringCasts.at(unsafeTo(data, uint8Type()), image.int(1))
    case Kind.Interface:
      return decodeInterface(data, image.pointer(1), type)
    case Kind.Slice: {
      const [len, cap] = [image.int(1), image.int(2)]
      const whole = unsafeSlice(unsafeTo(data, type.elem), len > cap ? len : cap, type.elem)
      return new Slice(whole.array, whole.offset, len, whole.cap)
    }
    default:
      return data.type === opaque() ? data.target : unsupported(data, type)
  }
}
