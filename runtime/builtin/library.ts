// The intrinsics that make packages math, math/bits, strconv and strings fast. Each is exact.

import { highHalf, lastLowHalf } from "./long.ts"

export const floor = Math.floor
export const ceil = Math.ceil
export const trunc = Math.trunc
export const sqrt = Math.sqrt
export const abs = Math.abs
export const leadingZeros32 = Math.clz32

export function floatRemainder(x: number, y: number): number {
  return x % y
}

const scratch = /*@__PURE__*/ new DataView(/*@__PURE__*/ new ArrayBuffer(8))

export function float64High(f: number): number {
  scratch.setFloat64(0, f, true)
  return scratch.getUint32(4, true)
}

export function withFloat64High(f: number, high: number): number {
  scratch.setFloat64(0, f, true)
  scratch.setUint32(4, high, true)
  return scratch.getFloat64(0, true)
}

export function multiplyHigh64(x: bigint, y: bigint): bigint {
  return (x * y) >> 64n
}

export function divide128(high: bigint, low: bigint, divisor: bigint): bigint {
  return ((high << 64n) | low) / divisor
}

export function indexOf(s: string, part: string): number {
  return s.indexOf(part)
}

export function indexFrom(s: string, part: string, start: number): number {
  return s.indexOf(part, start)
}

export function lastIndexOf(s: string, part: string): number {
  return s.lastIndexOf(part)
}

export function byteString(c: number): string {
  return String.fromCharCode(c)
}

export function lastBytes(older: number, newer: number, count: number): string {
  const last = newer >> 16
  if (count === 1) return String.fromCharCode(last)
  const six = String.fromCharCode(older & 0xff, (older >> 8) & 0xff, older >> 16, newer & 0xff, (newer >> 8) & 0xff, last)
  return count === 6 ? six : six.slice(6 - count)
}

export const cloneString = (s: string): string => s

/** A run of each byte that has been repeated. `join` makes it flat. */
const runs: string[] = []

export function repeatByte(c: number, count: number): string {
  return (runs[c] ??= new Array(129).join(String.fromCharCode(c))).slice(0, count)
}

export function lowerASCII(s: string): string {
  return String.prototype.toLowerCase.call(s)
}

export function upperASCII(s: string): string {
  return String.prototype.toUpperCase.call(s)
}

/** Keeps the read that flattens a string from being optimised away. */
export let lastFlattened = 0

export function extendString(s: string, more: string): string {
  const joined = s + more
  // Each join costs a node of 32 bytes until the string is read. Reading a long
  // one each time that it grows by an eighth bounds that, in linear time.
  if (joined.length > 0xffff && (joined.length ^ s.length) >>> (28 - Math.clz32(joined.length)) !== 0) {
    lastFlattened = joined.charCodeAt(0)
  }
  return joined
}

/** Joins are quick to flatten while they are in the cache, and then they die young. */
export function sealChunk(s: string): boolean {
  if (s.length < 2048) return false
  lastFlattened = s.charCodeAt(0)
  return true
}

export function integerText(n: number | bigint, base: number): string {
  const value = typeof n === "bigint" && highHalf(n) === 0 ? lastLowHalf() >>> 0 : n
  return base === 10 ? `${value}` : value.toString(base)
}

export function floatText(f: number): string {
  return `${f}`
}

export function floatDigits(f: number, count: number): [string, number] {
  const text = count === 0 ? f.toExponential() : f.toExponential(count - 1)
  const end = text.indexOf("e")
  return [text[0] + text.slice(2, end), +text.slice(end + 1) + 1]
}

export function decimalToFloat(mantissa: bigint, exponent: number): number {
  return Number(`${mantissa}e${exponent}`)
}
