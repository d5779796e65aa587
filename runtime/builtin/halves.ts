// 64-bit integers as two int32 halves, for the code that the pass split-longs
// makes. Arguments come high half first. A function with a 64-bit result returns
// the low half, and leaves the high half for `resultHigh`.

import { divisor64, type int, wide } from "./int.ts"

const TWO_32 = 4294967296

// Engines move a bigint in and out of a typed array without shifting it. Like
// every JavaScript host in use, these are little-endian.
const unsigned = /*@__PURE__*/ new BigUint64Array(1)
const signed = /*@__PURE__*/ (() => new BigInt64Array(unsigned.buffer))()
const parts = /*@__PURE__*/ (() => new Int32Array(unsigned.buffer))()

let lastHigh = 0

export function halves(high: number, low: number): number {
  lastHigh = high
  return low
}

export function resultHigh(): number {
  return lastHigh
}

export function highHalf(value: bigint): number {
  unsigned[0] = value
  return parts[1]
}

export function lowHalf(value: bigint): number {
  unsigned[0] = value
  return parts[0]
}

export function highOfInt(value: int): number {
  if ((typeof value as string) !== "number") return highHalf(BigInt(value))
  return (value | 0) === value ? value >> 31 : Math.floor(value / TWO_32) | 0
}

export function joinUint64(high: number, low: number): bigint {
  parts[0] = low
  parts[1] = high
  return unsigned[0]
}

export function joinInt64(high: number, low: number): bigint {
  parts[0] = low
  parts[1] = high
  return signed[0]
}

export function int64ToFloat(high: number, low: number): number {
  return high * TWO_32 + (low >>> 0)
}

export function uint64ToFloat(high: number, low: number): number {
  return (high >>> 0) * TWO_32 + (low >>> 0)
}

export function joinInt(high: number, low: number): int {
  if (high === low >> 31) return low
  const value = int64ToFloat(high, low)
  return Number.isSafeInteger(value) ? value : wide(joinInt64(high, low))
}

export function joinUint(high: number, low: number): int {
  if (high === 0) return low >>> 0
  return high >>> 21 === 0 ? uint64ToFloat(high, low) : wide(joinUint64(high, low))
}

/** What a sum of low halves carries into the high half. `part` is either term. */
export function carry(sum: number, part: number): number {
  return +(sum >>> 0 < part >>> 0)
}

/** What `a - b` on low halves takes from the high half. */
export const borrow: (a: number, b: number) => number = carry

/** The high half of the product of two unsigned halves. */
export function mulHigh(a: number, b: number): number {
  const a0 = a & 0xffff
  const a1 = a >>> 16
  const b0 = b & 0xffff
  const b1 = b >>> 16
  const left = (Math.imul(a1, b0) + (Math.imul(a0, b0) >>> 16)) | 0
  const right = (Math.imul(a0, b1) + (left & 0xffff)) | 0
  return (Math.imul(a1, b1) + (left >>> 16) + (right >>> 16)) | 0
}

/** The high 64 bits of a 128-bit product. */
export function multiplyHighHalves(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  // Each column of the long multiplication is exact as a float.
  const second =
    (mulHigh(aLow, bLow) >>> 0) + (Math.imul(aHigh, bLow) >>> 0) + (Math.imul(aLow, bHigh) >>> 0)
  const third =
    ((second / TWO_32) | 0) +
    (mulHigh(aHigh, bLow) >>> 0) +
    (mulHigh(aLow, bHigh) >>> 0) +
    (Math.imul(aHigh, bHigh) >>> 0)
  return halves((mulHigh(aHigh, bHigh) + ((third / TWO_32) | 0)) | 0, third | 0)
}

// The halves of a shift by 0 to 64. `sar` keeps the sign, and `shr` does not.

export function shlLow(low: number, n: number): number {
  return n < 32 ? low << n : 0
}

export function shlHigh(high: number, low: number, n: number): number {
  return n < 32 ? (high << n) | ((low >>> 1) >>> (31 - n)) : n < 64 ? low << n : 0
}

export function shrHigh(high: number, n: number): number {
  return n < 32 ? (high >>> n) | 0 : 0
}

export function shrLow(high: number, low: number, n: number): number {
  return n < 32 ? (low >>> n) | ((high << 1) << (31 - n)) : shrHigh(high, n - 32)
}

export function sarHigh(high: number, n: number): number {
  return high >> (n < 32 ? n : 31)
}

export function sarLow(high: number, low: number, n: number): number {
  return n < 32 ? shrLow(high, low, n) : sarHigh(high, n - 32)
}

function splitBigint(value: bigint): number {
  return halves(highHalf(value), lowHalf(value))
}

/** Halves of a number from 0 to 2^53. */
function splitNumber(value: number): number {
  return halves((value / TWO_32) | 0, value | 0)
}

/** Engines compute `%` on floats by a slow library call, so this divides. */
function rest(a: number, b: number): number {
  return a - Math.floor(a / b) * b
}

/** Divisors up to this leave room for 16 more bits in a float. */
const SHORT_HIGH = 32

export function divUint64(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  if (bHigh >>> 0 >= SHORT_HIGH || (bHigh | bLow) === 0)
    return splitBigint(joinUint64(aHigh, aLow) / divisor64(joinUint64(bHigh, bLow)))
  const b = uint64ToFloat(bHigh, bLow)
  if (aHigh >>> 21 === 0) return splitNumber(Math.floor(uint64ToFloat(aHigh, aLow) / b))
  const top = (aHigh >>> 0) * 65536 + (aLow >>> 16)
  const upper = Math.floor(top / b)
  const lower = Math.floor(((top - upper * b) * 65536 + (aLow & 0xffff)) / b)
  return halves((upper / 65536) | 0, (upper << 16) | lower)
}

export function remUint64(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  if (bHigh >>> 0 >= SHORT_HIGH || (bHigh | bLow) === 0) return remLarge(aHigh, aLow, bHigh, bLow)
  const b = uint64ToFloat(bHigh, bLow)
  if (aHigh >>> 21 === 0) return splitNumber(rest(uint64ToFloat(aHigh, aLow), b))
  const top = (aHigh >>> 0) * 65536 + (aLow >>> 16)
  return splitNumber(rest(rest(top, b) * 65536 + (aLow & 0xffff), b))
}

function remLarge(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  return splitBigint(joinUint64(aHigh, aLow) % divisor64(joinUint64(bHigh, bLow)))
}

function negatedHigh(high: number, low: number): number {
  return low === 0 ? (0 - high) | 0 : ~high
}

/** Divides the magnitudes, and negates the result if `sign` is negative. */
function withSigns(
  divide: typeof divUint64,
  sign: number,
  aHigh: number,
  aLow: number,
  bHigh: number,
  bLow: number,
): number {
  const low = divide(
    aHigh < 0 ? negatedHigh(aHigh, aLow) : aHigh,
    aHigh < 0 ? (0 - aLow) | 0 : aLow,
    bHigh < 0 ? negatedHigh(bHigh, bLow) : bHigh,
    bHigh < 0 ? (0 - bLow) | 0 : bLow,
  )
  return sign < 0 ? halves(negatedHigh(lastHigh, low), (0 - low) | 0) : low
}

export function divInt64(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  if ((aHigh | bHigh) >= 0) return divUint64(aHigh, aLow, bHigh, bLow)
  return withSigns(divUint64, aHigh ^ bHigh, aHigh, aLow, bHigh, bLow)
}

export function remInt64(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  if ((aHigh | bHigh) >= 0) return remUint64(aHigh, aLow, bHigh, bLow)
  return withSigns(remUint64, aHigh, aHigh, aLow, bHigh, bLow)
}
