// 64-bit integers as two int32 halves, for the code that the pass split-longs
// makes. Arguments come high half first. A function with a 64-bit result returns
// the low half, and leaves the high half for `resultHigh`.

import { divisor64, highOfInt, type Integer, type int, isShortDivisor, joinUint, low32, remByEstimate, shiftCount } from "./int.ts"
import { highHalf, joinInt64, joinUint64, lastLowHalf, uint64ToFloat } from "./long.ts"
import { index, type Slice, type Store } from "./slice.ts"

// A `let` would be checked for its dead zone at each use.
var lastHigh = 0

export function halves(high: number, low: number): number {
  lastHigh = high
  return low
}

export function resultHigh(): number {
  return lastHigh
}

type Longs = Store<bigint> & { halves?: Store<number> }

/** A second view of the elements, which stays with their typed array. */
function addHalves(array: Longs): Store<number> {
  if (!ArrayBuffer.isView(array)) return halvesOfView(array)
  array.halves = new Int32Array(array.buffer, array.byteOffset, 2 * array.length)
  return array.halves
}

/** The same for an array that package unsafe made up, through whole elements. */
function halvesOfView(array: Store<bigint>): Store<number> {
  const whole = (key: string | symbol) => BigInt64Array.of(array[Number(key) >>> 1])
  return new Proxy([], {
    get: (_, key) => new Int32Array(whole(key).buffer)[Number(key) & 1],
    set(_, key, half) {
      const element = whole(key)
      new Int32Array(element.buffer)[Number(key) & 1] = half
      array[Number(key) >>> 1] = element[0]
      return true
    },
  })
}

function halvesOf(array: Longs): Store<number> {
  return array.halves ?? addHalves(array)
}

export function lowAt(array: Store<bigint>, at: number): number {
  return halvesOf(array)[2 * at]
}

export function highAt(array: Store<bigint>, at: number): number {
  return halvesOf(array)[2 * at + 1]
}

export function storeHalves(array: Store<bigint>, at: number, high: number, low: number): void {
  const view = halvesOf(array)
  view[2 * at] = low
  view[2 * at + 1] = high
}

/** Where bit `n` of `s[i]` is among the halves. Negative if `n` is 64 or more. */
function halfWithBit(s: Slice<bigint>, i: int, n: int): number {
  const at = index(s, i)
  return n >= 0 && n < 64 ? 2 * at + (n >> 5) : -shiftCount(n)
}

export function hasBit(s: Slice<bigint>, i: int, n: int): boolean {
  const at = halfWithBit(s, i, n)
  return at >= 0 && (halvesOf(s.array)[at] & (1 << n)) !== 0
}

export function setBit(s: Slice<bigint>, i: int, n: int): void {
  const at = halfWithBit(s, i, n)
  if (at >= 0) halvesOf(s.array)[at] |= 1 << n
}

export function clearBit(s: Slice<bigint>, i: int, n: int): void {
  const at = halfWithBit(s, i, n)
  if (at >= 0) halvesOf(s.array)[at] &= ~(1 << n)
}

export function flipBit(s: Slice<bigint>, i: int, n: int): void {
  const at = halfWithBit(s, i, n)
  if (at >= 0) halvesOf(s.array)[at] ^= 1 << n
}

// Out of range, these give what `floatToInt64` and `floatToUint64` do.

export function floatToInt64Halves(value: number): number {
  if (!(Math.abs(value) < 2 ** 63)) return halves(-0x80000000, 0)
  return halves(Math.floor(Math.trunc(value) / 2 ** 32) | 0, value | 0)
}

export function floatToUint64Halves(value: number): number {
  return value >= 0 && value < 2 ** 64 ? halves((value / 2 ** 32) | 0, value | 0) : floatToInt64Halves(value)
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

/** The same, where one is below 2^21, so that the product is exact as a float. */
export function mulHighShort(a: number, b: number): number {
  return (((a >>> 0) * (b >>> 0)) / 2 ** 32) | 0
}

/** The high 64 bits of a 128-bit product. */
export function multiplyHighHalves(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  // Each column of the long multiplication is exact as a float.
  const second =
    (mulHigh(aLow, bLow) >>> 0) + (Math.imul(aHigh, bLow) >>> 0) + (Math.imul(aLow, bHigh) >>> 0)
  const third =
    ((second / 2 ** 32) | 0) +
    (mulHigh(aHigh, bLow) >>> 0) +
    (mulHigh(aLow, bHigh) >>> 0) +
    (Math.imul(aHigh, bHigh) >>> 0)
  return halves((mulHigh(aHigh, bHigh) + ((third / 2 ** 32) | 0)) | 0, third | 0)
}

// The halves of a shift by 0 to 64. `sar` keeps the sign, and `shr` does not.
// They choose by masks, as a count is hard to predict. JavaScript takes a count
// modulo 32, so `~n` is `31 - n`, and `(n - 32) >> 31` is all ones below 32.

export function shlLow(low: number, n: number): number {
  return (low << n) & ((n - 32) >> 31)
}

export function shlHigh(high: number, low: number, n: number): number {
  return (((high << n) | ((low >>> 1) >>> ~n)) & ((n - 32) >> 31)) | ((low << n) & ((n << 26) >> 31))
}

export function shrHigh(high: number, n: number): number {
  return (high >>> n) & ((n - 32) >> 31)
}

export function shrLow(high: number, low: number, n: number): number {
  return (((low >>> n) | ((high << 1) << ~n)) & ((n - 32) >> 31)) | ((high >>> n) & ((n << 26) >> 31))
}

export function sarHigh(high: number, n: number): number {
  return high >> (n | ((31 - n) >> 31))
}

export function sarLow(high: number, low: number, n: number): number {
  // A negative value is the complement of a positive one.
  const sign = high >> 31
  return shrLow(high ^ sign, low ^ sign, n) ^ sign
}

// Shifts of a whole bigint, by a count of any integer type.

export function shlInt64(value: bigint, count: Integer): bigint {
  const n = shiftCount(count)
  const high = highHalf(value)
  return joinInt64(shlHigh(high, lastLowHalf(), n), shlLow(lastLowHalf(), n))
}

export function shlUint64(value: bigint, count: Integer): bigint {
  return BigInt.asUintN(64, shlInt64(value, count))
}

export function shrInt64(value: bigint, count: Integer): bigint {
  const n = shiftCount(count)
  const high = highHalf(value)
  return joinInt64(sarHigh(high, n), sarLow(high, lastLowHalf(), n))
}

export function shrUint64(value: bigint, count: Integer): bigint {
  const n = shiftCount(count)
  const high = highHalf(value)
  return joinUint64(shrHigh(high, n), shrLow(high, lastLowHalf(), n))
}

function splitBigint(value: bigint): number {
  return halves(highHalf(value), lastLowHalf())
}

/** Halves of a number from 0 to 2^53. */
function splitNumber(value: number): number {
  return halves((value / 2 ** 32) | 0, value | 0)
}

/** Engines compute `%` on floats by a slow library call, so this divides. */
function rest(a: number, b: number): number {
  return a - Math.floor(a / b) * b
}

/** Divisors up to this leave room for 16 more bits in a float. */
const SHORT_HIGH = 32

export function divUint64(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  if ((aHigh | bHigh) !== 0 || bLow === 0) return divLargeHalves(aHigh, aLow, bHigh, bLow)
  return halves(0, ((aLow >>> 0) / (bLow >>> 0)) | 0)
}

function divLargeHalves(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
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
  if (bHigh !== 0 || !isShortDivisor(bLow)) return remLargeHalves(aHigh, aLow, bHigh, bLow)
  lastHigh = 0
  return aHigh === 0 ? ((aLow >>> 0) % (bLow >>> 0)) | 0 : remByEstimate(uint64ToFloat(aHigh, aLow), aLow, bLow)
}

/** `hash % uint64(n)`, as a uint. */
export function remByInt(high: number, low: number, n: int): int {
  if (typeof n !== "number" || !isShortDivisor(n)) return remByLargeInt(high, low, n)
  return remByEstimate(uint64ToFloat(high, low), low, n)
}

function remByLargeInt(high: number, low: number, n: int): int {
  const rest = remLargeHalves(high, low, highOfInt(n), low32(n))
  return joinUint(lastHigh, rest)
}

function remLargeHalves(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  if (bHigh >>> 0 >= SHORT_HIGH || (bHigh | bLow) === 0)
    return splitBigint(joinUint64(aHigh, aLow) % divisor64(joinUint64(bHigh, bLow)))
  const b = uint64ToFloat(bHigh, bLow)
  if (aHigh >>> 21 === 0) return splitNumber(rest(uint64ToFloat(aHigh, aLow), b))
  const top = (aHigh >>> 0) * 65536 + (aLow >>> 16)
  return splitNumber(rest(rest(top, b) * 65536 + (aLow & 0xffff), b))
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
