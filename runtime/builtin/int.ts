// Integer arithmetic that JavaScript's operators do not give directly.
//
// A Go int, uint or uintptr is a number while it is a safe integer and a bigint
// beyond that, and never negative zero. Each helper is small enough to inline,
// and leaves wide values to a function of its own. `| 0` on a result keeps V8
// from holding a small one as a float, which would spread to all that uses it.

import { highHalf, highOfNumber, int64ToFloat, joinInt64, joinUint64, lastLowHalf, lowHalf, toInt64, toUint64, uint64ToFloat } from "./long.ts"
import { runtimeError } from "./panic.ts"

export type int = number
export type Integer = number | bigint

const MAX_SAFE = 9007199254740991

/** Types a constant that is beyond the safe range. */
export function wide(value: bigint): int {
  return value as unknown as int
}

/** The one form of a value that is already in range. */
function canonical(value: bigint): int {
  return value < 0n ? signed(value) : unsigned(value)
}

/** Whether the high half of an int leaves it safe. The low half decides -2^53. */
function isSafe(high: number, low: number): boolean {
  return high < 0x200000 && (high > -0x200000 || (high === -0x200000 && low !== 0))
}

function signed(value: bigint): int {
  const high = highHalf(value)
  const low = lastLowHalf()
  if (high === low >> 31) return low
  return isSafe(high, low) ? int64ToFloat(high, low) : wide(BigInt.asIntN(64, value))
}

function unsigned(value: bigint): int {
  const high = highHalf(value)
  if (high === 0) return lastLowHalf() >>> 0
  return high >>> 21 === 0 ? uint64ToFloat(high, lastLowHalf()) : wide(BigInt.asUintN(64, value))
}

export function joinInt(high: number, low: number): int {
  if (high === low >> 31) return low
  return isSafe(high, low) ? int64ToFloat(high, low) : wide(joinInt64(high, low))
}

export function joinUint(high: number, low: number): int {
  if (high === 0) return low >>> 0
  return high >>> 21 === 0 ? uint64ToFloat(high, low) : wide(joinUint64(high, low))
}

export function wideSum(a: int, b: int): bigint {
  return BigInt.asIntN(64, toInt64(a) + toInt64(b))
}

export function wideDifference(a: int, b: int): bigint {
  return BigInt.asIntN(64, toInt64(a) - toInt64(b))
}

export function wideProduct(a: int, b: int): bigint {
  return BigInt.asIntN(64, toInt64(a) * toInt64(b))
}

export function toInt(value: Integer): int {
  return typeof value === "number" ? value : signed(value)
}

export function toUint(value: Integer): int {
  return typeof value === "number" && value >= 0 ? value : unsigned(toInt64(value))
}

export function low32(value: Integer): number {
  return typeof value === "number" ? value | 0 : lowHalf(value)
}

export function addInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number") {
    const sum = a + b
    if ((sum | 0) === sum) return sum | 0
  }
  return addLarge(a, b)
}

function addLarge(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a + b) <= MAX_SAFE) return a + b
  return signed(wideSum(a, b))
}

export function subInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number") {
    const difference = a - b
    if ((difference | 0) === difference) return difference | 0
  }
  return subLarge(a, b)
}

function subLarge(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a - b) <= MAX_SAFE) return a - b
  return signed(wideDifference(a, b))
}

export function mulInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number") {
    const product = a * b
    if ((product | 0) === product) return product | 0
  }
  return mulLarge(a, b)
}

function mulLarge(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a * b) <= MAX_SAFE) return a * b
  return signed(wideProduct(a, b))
}

export function divInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && (a | 0) === a && b > 0) return (a / b) | 0
  return divLarge(a, b)
}

export function divLarge(a: int, b: int): int {
  // The rounded quotient of safe integers never reaches the next integer.
  if (typeof a === "number" && typeof b === "number" && b !== 0) return Math.trunc(a / b) + 0
  return signed(toInt64(a) / divisor64(toInt64(b)))
}

export function remInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && b !== 0) {
    if ((a | 0) === a && (b | 0) === b) return (a | 0) % (b | 0) | 0
    return remSafe(a, b)
  }
  return remWide(a, b)
}

export function remWide(a: int, b: int): int {
  const exact = (n: int) => (typeof n === "number" ? toInt64(n) : (n as bigint))
  return canonical(exact(a) % divisor64(exact(b)))
}

export function isShortDivisor(value: number): boolean {
  return value > 0 && value < 0x7fff0000
}

/**
 * The remainder of an integer from 0 to 2^64, given its low half and a float
 * within 2^12 of it. The quotient may be off, but it leaves less than an int32.
 */
export function remByEstimate(estimate: number, low: number, shortDivisor: number): number {
  const rest = ((low | 0) - Math.imul(estimate / shortDivisor, shortDivisor)) | 0
  if (rest >= 0 && rest < shortDivisor) return rest
  const nearer = (rest % (shortDivisor | 0)) | 0
  return nearer < 0 ? nearer + shortDivisor : nearer
}

/** Engines compute `%` on doubles by a slow library call, so this divides. */
function remSafe(a: number, b: number): number {
  const rest = a - Math.trunc(a / b) * b
  return (rest | 0) === rest ? rest | 0 : rest
}

/** `(a + b) % m`. Large sums would slow down every other use of `addInt`. */
export function addRem(a: int, b: int, m: int): int {
  if (typeof a === "number" && typeof b === "number" && typeof m === "number" && m !== 0) {
    const sum = a + b
    // An index into a ring seldom goes round twice.
    if ((sum | 0) === sum && sum >= 0 && sum - m < m) return (sum < m ? sum : sum - m) | 0
    if (Math.abs(sum) <= MAX_SAFE) return remSafe(sum, m)
  }
  return largeMulAddRem(a, 1, b, m)
}

/** `(a * b + c) % m`. */
export function mulAddRem(a: int, b: int, c: int, m: int): int {
  if (typeof a === "number" && typeof b === "number" && typeof c === "number" && typeof m === "number") {
    const estimate = a * b + c
    if (estimate < 9e18 && a >= 0 && b >= 0 && c >= 0 && isShortDivisor(m)) {
      return remByEstimate(estimate, (Math.imul(a, b) + (c | 0)) | 0, m)
    }
  }
  return largeMulAddRem(a, b, c, m)
}

/** `(c + a * b) % m`. */
export function addMulRem(c: int, a: int, b: int, m: int): int {
  return mulAddRem(a, b, c, m)
}

function largeMulAddRem(a: int, b: int, c: int, m: int): int {
  if (typeof a === "number" && typeof b === "number" && typeof c === "number" && typeof m === "number") {
    if (m !== 0 && Math.abs(a * b) + Math.abs(c) <= MAX_SAFE) return remSafe(a * b + c, m)
  }
  return signed(BigInt.asIntN(64, wideProduct(a, b) + toInt64(c)) % divisor64(toInt64(m)))
}

export function negInt(a: int): int {
  return typeof a === "number" ? 0 - a : signed(-(a as bigint))
}

export function notInt(a: int): int {
  return typeof a === "number" && a !== MAX_SAFE ? -1 - a : joinInt(~highOfInt(a), ~low32(a))
}

/** Bits 32 to 63. */
export function highOfInt(value: int): number {
  return typeof value === "number" ? highOfNumber(value) : highHalf(value)
}

/** The sign as a bit, so that one operation serves both an int and a uint. */
function signBit(value: int): number {
  return value < 0 ? 1 : 0
}

function joinBits(high: number, low: number, sign: number): int {
  return sign === 0 ? joinUint(high, low) : joinInt(high, low)
}

export function andInt(a: int, b: int): int {
  return typeof a === "number" && typeof b === "number" && (b | 0) === b && (b >= 0 || (a | 0) === a) ? a & b : andLarge(a, b)
}

function andLarge(a: int, b: int): int {
  return joinBits(highOfInt(a) & highOfInt(b), low32(a) & low32(b), signBit(a) & signBit(b))
}

/** `a & -a`. */
export function lowestBit(a: int): int {
  return typeof a === "number" && (a & 0x7fffffff) === a ? a & (0 - a) : lowestBitOfLarge(a)
}

function lowestBitOfLarge(a: int): int {
  const low = low32(a)
  const high = highOfInt(a)
  return low === 0 ? joinBits(high & -high, 0, high === -0x80000000 ? signBit(a) : 0) : (low & -low) >>> 0
}

export function orInt(a: int, b: int): int {
  return typeof a === "number" && typeof b === "number" && (a | 0) === a && (b | 0) === b ? a | b : orLarge(a, b)
}

function orLarge(a: int, b: int): int {
  return joinBits(highOfInt(a) | highOfInt(b), low32(a) | low32(b), signBit(a) | signBit(b))
}

export function xorInt(a: int, b: int): int {
  return typeof a === "number" && typeof b === "number" && (a | 0) === a && (b | 0) === b ? a ^ b : xorLarge(a, b)
}

function xorLarge(a: int, b: int): int {
  return joinBits(highOfInt(a) ^ highOfInt(b), low32(a) ^ low32(b), signBit(a) ^ signBit(b))
}

export function andNotInt(a: int, b: int): int {
  return typeof a === "number" && typeof b === "number" && (a | 0) === a && (b | 0) === b ? a & ~b : andNotLarge(a, b)
}

function andNotLarge(a: int, b: int): int {
  return joinBits(highOfInt(a) & ~highOfInt(b), low32(a) & ~low32(b), signBit(a) & ~signBit(b))
}

function powerOfTwo(n: number): number {
  return n <= 30 ? 1 << n : n <= 60 ? (1 << (n - 30)) * 1073741824 : (1 << (n - 60)) * 2 ** 60
}

/** Whether the bits that a shift to the left keeps still fit in an int32. */
function shiftsWithinInt32(a: int, count: Integer): count is number {
  return typeof a === "number" && typeof count === "number" && count >= 0 && count < 32 && (a << count) >> count === a
}

export function shlInt(a: int, count: Integer): int {
  return shiftsWithinInt32(a, count) ? a << count : shlLarge(a, shiftCount(count), signed)
}

function shlLarge(a: int, n: number, wrap: typeof signed): int {
  if (typeof a === "number" && Math.abs(a * powerOfTwo(n)) <= MAX_SAFE) return a * powerOfTwo(n)
  return n < 64 ? wrap(wideProduct(a, powerOfTwo(n))) : 0
}

export function shrInt(a: int, count: Integer): int {
  const n = shiftCount(count)
  return typeof a === "number" && (a | 0) === a ? a >> (n < 32 ? n : 31) : shrLarge(a, n)
}

function shrLarge(a: int, n: number): int {
  if (typeof a === "number") return Math.floor(a / powerOfTwo(n))
  if (n === 0) return a
  const sign = signBit(a)
  const high = highHalf(a)
  const fill = 0 - sign
  if (n < 32) return joinBits((high >>> n) | (fill << (32 - n)), (lastLowHalf() >>> n) | (high << (32 - n)), sign)
  return n < 64 ? joinBits(fill, sign === 0 ? high >>> n : high >> n, sign) : fill
}

export function addUint(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && a + b <= MAX_SAFE) return a + b
  return unsigned(wideSum(a, b))
}

export function subUint(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && a >= b) return a - b
  return unsigned(wideDifference(a, b))
}

export function mulUint(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && a * b <= MAX_SAFE) return a * b
  return unsigned(wideProduct(a, b))
}

export function divUint(a: int, b: int): int {
  return typeof a === "number" && typeof b === "number" ? divInt(a, b) : divWide(a, b)
}

export function divWide(a: int, b: int): int {
  return unsigned(toUint64(a) / divisor64(toUint64(b)))
}

export function negUint(a: int): int {
  return subUint(0, a)
}

export function notUint(a: int): int {
  return joinUint(~highOfInt(a), ~low32(a))
}

export function shlUint(a: int, count: Integer): int {
  return shiftsWithinInt32(a, count) ? a << count : shlLarge(a, shiftCount(count), unsigned)
}

// These never leave the range of their operands, so the sign does not matter.
export {
  andInt as andUint,
  andNotInt as andNotUint,
  orInt as orUint,
  remInt as remUint,
  shrInt as shrUint,
  xorInt as xorUint,
}

export function divisor(value: number): number {
  if (value === 0) throw runtimeError("integer divide by zero")
  return value
}

export function divisor64(value: bigint): bigint {
  if (value === 0n) throw runtimeError("integer divide by zero")
  return value
}

/** A shift count of any integer type, as a number up to 64. */
export function shiftCount(count: Integer): number {
  return typeof count === "number" && count >= 0 && count <= 64 ? count : unusualShiftCount(count)
}

function unusualShiftCount(count: Integer): number {
  if (count < 0) throw runtimeError("negative shift amount")
  return count > 64 ? 64 : low32(count)
}

export function shl32(a: number, count: Integer): number {
  const n = shiftCount(count)
  return n < 32 ? a << n : 0
}

export function shr32(a: number, count: Integer): number {
  const n = shiftCount(count)
  return a >> (n < 32 ? n : 31)
}

export function shrU32(a: number, count: Integer): number {
  const n = shiftCount(count)
  return n < 32 ? a >>> n : 0
}

// These never compare a number with a bigint, which is slow. A wide int is beyond every number.

export function equalInt(a: int, b: int): boolean {
  return typeof a === "number" ? typeof b === "number" && a === b : typeof b !== "number" && a === b
}

export function lessInt(a: int, b: int): boolean {
  if (typeof a === "number") return typeof b === "number" ? a < b : (b as bigint) > 0n
  return typeof b === "number" ? (a as bigint) < 0n : a < b
}

export function greaterInt(a: int, b: int): boolean {
  return lessInt(b, a)
}

export function minInt(a: int, b: int): int {
  return lessInt(b, a) ? b : a
}

export function maxInt(a: int, b: int): int {
  return lessInt(a, b) ? b : a
}

export function min(a: number, b: number): number
export function min(a: bigint, b: bigint): bigint
export function min(a: string, b: string): string
export function min(a: Integer | string, b: Integer | string): Integer | string {
  return b < a ? b : a
}

export function max(a: number, b: number): number
export function max(a: bigint, b: bigint): bigint
export function max(a: string, b: string): string
export function max(a: Integer | string, b: Integer | string): Integer | string {
  return b > a ? b : a
}
