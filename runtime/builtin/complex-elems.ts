// Arrays of complex numbers. A new object for each store would take three
// allocations, so each element is an object of its own that changes in place.
// Every other Complex is immutable, so a read of an element makes a copy.

import { Complex } from "./complex.ts"
import { Elems } from "./elems.ts"
import { ElemRef } from "./pointer.ts"
import { Slice, type Store } from "./slice.ts"

export function copyComplex(element: Complex): Complex {
  return new Complex(element.re, element.im)
}

export function storeParts(array: Store<Complex>, at: number, re: number, im: number): void {
  const element: { re: number; im: number } = array[at]
  element.re = re
  element.im = im
  // A view from package unsafe gave a copy.
  if (!Array.isArray(array)) array[at] = element
}

export function storeComplex(array: Store<Complex>, at: number, value: Complex): void {
  storeParts(array, at, value.re, value.im)
}

export class ComplexRef extends ElemRef<Complex> {
  override get value(): Complex {
    return copyComplex(this.array[this.offset])
  }

  override set value(value: Complex) {
    storeComplex(this.array, this.offset, value)
  }
}

class ComplexElems extends Elems<Complex> {
  array(length: number): Store<Complex> {
    const array = new Array<Complex>(length)
    for (let i = 0; i < length; i++) array[i] = new Complex(0, 0)
    return array
  }

  move(to: Store<Complex>, at: number, from: Store<Complex>, start: number, count: number): void {
    if (to === from && at > start) for (let i = count - 1; i >= 0; i--) storeComplex(to, at + i, from[start + i])
    else for (let i = 0; i < count; i++) storeComplex(to, at + i, from[start + i])
  }

  clear(s: Slice<Complex>): void {
    for (let i = 0; i < s.len; i++) storeParts(s.array, s.offset + i, 0, 0)
  }

  push(s: Slice<Complex>, value: Complex): Slice<Complex> {
    if (s.len === s.cap) s = this.grow(s, s.len + 1)
    storeComplex(s.array, s.offset + s.len, value)
    s.len++
    return s
  }

  override of(values: Complex[]): Slice<Complex> {
    return new Slice(this.cloneArray(values), 0, values.length, values.length)
  }

  override arrayOf(length: number, values: Complex[]): Store<Complex> {
    const array = this.array(length)
    this.move(array, 0, values, 0, values.length)
    return array
  }

  override cloneArray(from: Store<Complex>): Store<Complex> {
    return (from as Complex[]).slice().map(copyComplex)
  }
}

export const complex64s: Elems<Complex> = /*@__PURE__*/ new ComplexElems(8, false)
export const complex128s: Elems<Complex> = /*@__PURE__*/ new ComplexElems(16, false)
