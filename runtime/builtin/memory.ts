// What generated code does inline, for a type known only at run time.

import { complexZero } from "./complex.ts"
import { complex64s, complex128s, ComplexRef } from "./complex-elems.ts"
import * as kinds from "./elems.ts"
import { emptyElems } from "./empty-elems.ts"
import { layoutOf } from "./layout.ts"
import { ArrayRef, BoolRef, ElemRef, FieldRef, loadArray, VarRef } from "./pointer.ts"
import { nilSlice, type Store } from "./slice.ts"
import { type Field, Kind, type Type } from "./type.ts"

/** A value of any Go type, in the form that generated code gives it. */
export type Raw = any

const elemKinds: kinds.Elems<Raw>[] = []

export function elemsOf(type: Type): kinds.Elems<Raw> {
  return (elemKinds[type.id] ??= chooseElems(type))
}

function chooseElems(type: Type): kinds.Elems<Raw> {
  if (layoutOf(type).size === 0) return emptyElems(() => zeroValue(type))
  switch (type.kind) {
    case Kind.Bool: return kinds.bools
    case Kind.Int: case Kind.Uint: case Kind.Uintptr: return kinds.ints
    case Kind.Int8: return kinds.int8s
    case Kind.Int16: return kinds.int16s
    case Kind.Int32: return kinds.int32s
    case Kind.Int64: return kinds.int64s
    case Kind.Uint8: return kinds.bytes
    case Kind.Uint16: return kinds.uint16s
    case Kind.Uint32: return kinds.uint32s
    case Kind.Uint64: return kinds.uint64s
    case Kind.Float32: return kinds.float32s
    case Kind.Float64: return kinds.float64s
    case Kind.Complex64: return complex64s
    case Kind.Complex128: return complex128s
    case Kind.Interface: return kinds.interfaces
    case Kind.Slice: return kinds.slices
    case Kind.String: return kinds.strings
    case Kind.Array: return kinds.arrayElems(elemsOf(type.elem!), type.length)
    case Kind.Struct: return kinds.structElems(() => new type.class!(), layoutOf(type).size, layoutOf(type).hasPointers)
    default: return kinds.pointers
  }
}

export function zeroValue(type: Type | null): Raw {
  switch (type!.kind) {
    case Kind.Bool: return false
    case Kind.Int64: case Kind.Uint64: return 0n
    case Kind.Complex64: case Kind.Complex128: return complexZero
    case Kind.String: return ""
    case Kind.Slice: return nilSlice
    case Kind.Array: return elemsOf(type!.elem!).array(type!.length)
    case Kind.Struct: return new type!.class!()
    default: return type!.kind <= Kind.Float64 ? 0 : null
  }
}

/** A value that shares no storage with this one. */
export function copyValue(value: Raw, type: Type | null): Raw {
  if (type!.kind === Kind.Array) return elemsOf(type!.elem!).cloneArray(value)
  if (type!.kind !== Kind.Struct) return value
  if (value.constructor === type!.class) return value.clone()
  const copy = new type!.class!()
  copy.assign(value)
  return copy
}

/** A pointer to a new variable, which takes over the value. */
export function newPointer(value: Raw, type: Type | null): Raw {
  return type!.kind === Kind.Struct ? value : type!.kind === Kind.Array ? new ArrayRef(value, 0) : new VarRef(value)
}

/** The borrowed value that a pointer refers to. */
export function load(pointer: Raw, type: Type | null): Raw {
  if (type!.kind === Kind.Struct) return pointer
  return type!.kind === Kind.Array ? loadArray(pointer, type!.length) : pointer.value
}

export function store(pointer: Raw, value: Raw, type: Type | null): void {
  if (type!.kind === Kind.Struct) pointer.assign(value)
  else if (type!.kind === Kind.Array) elemsOf(type!.elem!).storeArray(pointer, value)
  else pointer.value = value
}

function isAggregate(type: Type): boolean {
  return type.kind === Kind.Struct || type.kind === Kind.Array
}

export function isComplex(type: Type): boolean {
  return type.kind === Kind.Complex64 || type.kind === Kind.Complex128
}

export function fieldPointer(object: Raw, field: Field | null): Raw {
  const { key, type } = field!
  return isAggregate(type) ? newPointer(object[key], type) : new FieldRef(object, key)
}

export function elemPointer(array: Store<Raw>, at: number, type: Type): Raw {
  if (isAggregate(type)) return newPointer((array[at] ??= zeroValue(type)), type)
  if (isComplex(type)) return new ComplexRef(array, at)
  return type.kind === Kind.Bool ? new BoolRef(array, at) : new ElemRef(array, at)
}
