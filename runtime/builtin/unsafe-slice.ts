// unsafe.Slice, unsafe.String and their inverses.

import { MAX_LENGTH } from "./elems.ts"
import { type Integer, toUint } from "./int.ts"
import { sizeOf } from "./layout.ts"
import { load, newPointer, zeroValue } from "./memory.ts"
import { fatal, runtimeError } from "./panic.ts"
import { ElemRef, type Ref } from "./pointer.ts"
import { isNilSlice, nilSlice, Slice, slice3 } from "./slice.ts"
import { bytesToString, readString, stringToBytes } from "./string.ts"
import { Kind, type Type, uint8Type } from "./type.ts"
import { viewStore } from "./unsafe-cast.ts"
import { casts, elementPlace, placedElemPointer, unsafeAdd, unsafeFrom, viewed } from "./unsafe-pointer.ts"

/** Whether the elements at a bare address would pass the end of memory. */
function wraps(pointer: unknown, length: Integer, size: number): boolean {
  const address = viewed.get(pointer as object)
  return address?.target === null && BigInt(toUint(address.offset)) + BigInt(length) * BigInt(size) > 2n ** 64n
}

function checkedLength(name: string, pointer: unknown, length: Integer, size: number): number {
  if (length >= 0 && length < 2 ** 63 && pointer === null && length > 0) {
    throw runtimeError(`unsafe.${name}: ptr is nil and len is not zero`)
  }
  if (length < 0 || length >= 2 ** 63 || Number(length) * size >= 2 ** 48 || wraps(pointer, length, size)) {
    throw runtimeError(`unsafe.${name}: len out of range`)
  }
  if (length > MAX_LENGTH) fatal(`unsupported use of unsafe: unsafe.${name} of more than 2^31-1 elements`)
  return Number(length)
}

export function unsafeSlice<T = any>(pointer: unknown, length: Integer, type: Type | null): Slice<T> {
  const len = checkedLength("Slice", pointer, length, sizeOf(type))
  if (pointer === null) return nilSlice
  const place = elementPlace(pointer, type!)
  if (place !== undefined && place.offset + len <= place.array.length) {
    if (place !== pointer) for (let i = 0; i < len; i++) place.array[place.offset + i] ??= zeroValue(type)
    return new Slice(place.array, place.offset, len, len)
  }
  if (len === 1 && type!.kind === Kind.Struct) return new Slice([load(pointer, type)], 0, 1, 1)
  return new Slice(viewStore(unsafeFrom(pointer, type)!, type!, len), 0, len, len)
}

/** By type id, where the slices that have no element at all point. */
const nowhere: unknown[] = []

export function unsafeSliceData<P = any>(s: Slice<unknown>, type: Type | null): P | null {
  if (isNilSlice(s)) return null
  const origin = viewed.get(s.array)
  if (origin !== undefined) return casts.unsafeTo!(unsafeAdd(origin, s.offset * sizeOf(type)), type)
  if (s.array.length === 0) return (nowhere[type!.id] ??= newPointer(zeroValue(type), type))
  // Without capacity, a slice may start past the end. Go then points anywhere.
  return placedElemPointer(s.array, Math.min(s.offset, s.array.length - 1), type!)
}

export function unsafeString(pointer: Ref<number> | null, length: Integer): string {
  if (pointer instanceof ElemRef && typeof length === "number") {
    const { array, offset } = pointer
    if (length >= 0 && offset + length <= array.length) return readString(array, offset, length)
  }
  return bytesToString(unsafeSlice(pointer, checkedLength("String", pointer, length, 1), uint8Type()))
}

/** A pointer to a copy of the bytes, which is sound because Go forbids changing them. */
export function copyOfText(text: string): Ref<number> {
  const { array, offset } = stringToBytes(text)
  return new ElemRef(array, offset)
}

let lastString = ""
let lastStringData: Ref<number> | null = null

export function unsafeStringData(text: string): Ref<number> | null {
  if (text !== lastString) {
    lastString = text
    lastStringData = text === "" ? null : copyOfText(text)
  }
  return lastStringData
}

/** The intrinsic, in a program that view-strings left alone. */
export function stringData(_text?: string): never {
  fatal("unsupported use of unsafe: the address of a string, taken where the compiler could not see it")
}

/** How casts treat strings, unless string-view.ts has given them addresses. */
export const stringCasts = {
  located: false,
  data: unsafeStringData,
  at: unsafeString,
  ofBytes: bytesToString,
  bytes: (text: string) => slice3(stringToBytes(text), 0, text.length, text.length),
}
