// Go's print and println.

import type { Complex } from "./complex.ts"
import { writeStderr } from "./host.ts"
import { objectAddress } from "./identity.ts"
import { typeOf } from "./interface.ts"
import { isNilSlice, type Slice } from "./slice.ts"

type Printable = string | number | bigint | boolean

export function print(...values: Printable[]): void {
  writeStderr(values.join(""))
}

export function println(...values: Printable[]): void {
  writeStderr(values.join(" ") + "\n")
}

/** The shortest text that reads back as the value, in the style of `%g`. */
export function showFloat(value: number, bits: number = 64): string {
  if (value !== value) return "NaN"
  if (value === Infinity) return "+Inf"
  if (value === -Infinity) return "-Inf"
  if (value === 0) return 1 / value < 0 ? "-0" : "0"
  if (bits === 32) {
    let digits = 1
    while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++
    value = Number(value.toPrecision(digits))
  }
  const [mantissa, exponent] = value.toExponential().split("e")
  if (Number(exponent) >= -4 && Number(exponent) < 6) return String(value)
  return `${mantissa}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`
}

export function showComplex(value: Complex, bits: number = 128): string {
  const imaginary = showFloat(value.im, bits / 2)
  const sign = imaginary[0] === "-" || imaginary[0] === "+" ? "" : "+"
  return `(${showFloat(value.re, bits / 2)}${sign}${imaginary}i)`
}

export function showPointer(pointer: unknown): string {
  return "0x" + objectAddress(pointer).toString(16)
}

export function showSlice(s: Slice<unknown>): string {
  return `[${s.len}/${s.cap}]${showPointer(isNilSlice(s) ? null : s)}`
}

export function showInterface(boxed: any): string {
  const type = typeOf(boxed)
  return `(${showPointer(type)},${showPointer(typeof boxed === "object" ? boxed : type)})`
}
