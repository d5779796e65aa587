// Integer arithmetic that JavaScript's operators do not give directly.
//
// A Go int, uint or uintptr is a number while it is a safe integer and a bigint
// beyond that, and never negative zero. Each helper is small enough to inline,
// and leaves wide values to a function of its own.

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
  return value >= -9007199254740991n && value <= 9007199254740991n ? Number(value) : wide(value)
}

function signed(value: bigint): int {
  return canonical(BigInt.asIntN(64, value))
}

function unsigned(value: bigint): int {
  return canonical(BigInt.asUintN(64, value))
}

export function toInt(value: Integer): int {
  return typeof value === "number" ? value : signed(value)
}

export function toUint(value: Integer): int {
  return typeof value === "number" && value >= 0 ? value : unsigned(BigInt(value))
}

export function low32(value: Integer): number {
  return typeof value === "number" ? value | 0 : Number(BigInt.asIntN(32, value))
}

export function addInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number") {
    const sum = a + b
    if ((sum | 0) === sum || Math.abs(sum) <= MAX_SAFE) return sum
  }
  return signed(BigInt(a) + BigInt(b))
}

export function subInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number") {
    const difference = a - b
    if ((difference | 0) === difference || Math.abs(difference) <= MAX_SAFE) return difference
  }
  return signed(BigInt(a) - BigInt(b))
}

export function mulInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number") {
    const product = a * b
    if ((product | 0) === product) return product | 0
    if (Math.abs(product) <= MAX_SAFE) return product
  }
  return signed(BigInt(a) * BigInt(b))
}

export function divInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && b !== 0) {
    if ((a | 0) === a && b > 0) return (a / b) | 0
    // The rounded quotient of safe integers never reaches the next integer.
    return Math.trunc(a / b) + 0
  }
  return signed(BigInt(a) / divisor64(BigInt(b)))
}

export function remInt(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && b !== 0) {
    if ((a | 0) === a && (b | 0) === b) return a % b | 0
    return remSafe(a, b)
  }
  return canonical(BigInt(a) % divisor64(BigInt(b)))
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
    if (Math.abs(sum) <= MAX_SAFE) return remSafe(sum, m)
  }
  return wideMulAddRem(a, 1, b, m)
}

/** `(a * b + c) % m`. */
export function mulAddRem(a: int, b: int, c: int, m: int): int {
  if (typeof a === "number" && typeof b === "number" && typeof c === "number") {
    const product = a * b
    if (typeof m === "number" && m !== 0) {
      if (Math.abs(product) + Math.abs(c) <= MAX_SAFE) return remSafe(product + c, m)
      // Nothing wraps, and each product of `a` and 16 bits of `b` is safe.
      if (product < 9e18 && a >= 0 && a < 2 ** 35 && b >>> 0 === b && c >= 0 && c < 2 ** 51) {
        const upper = remSafe(a * (b >>> 16), m)
        if (upper < 2 ** 35) return remSafe(upper * 65536 + a * (b & 0xffff) + c, m)
      }
    }
  }
  return wideMulAddRem(a, b, c, m)
}

function wideMulAddRem(a: int, b: int, c: int, m: int): int {
  return canonical(BigInt.asIntN(64, BigInt(a) * BigInt(b) + BigInt(c)) % divisor64(BigInt(m)))
}

export function negInt(a: int): int {
  return typeof a === "number" ? 0 - a : signed(-(a as bigint))
}

export function notInt(a: int): int {
  return typeof a === "number" && a !== MAX_SAFE ? -1 - a : canonical(~BigInt(a))
}

/** The bits of a safe integer above the low 32. */
function high(value: number): number {
  return Math.floor(value / 4294967296)
}

function join(upper: number, lower: number): int {
  const value = upper * 4294967296 + (lower >>> 0)
  if ((value | 0) === value) return value | 0
  return value >= -MAX_SAFE ? value : wide(BigInt(value))
}

export function andInt(a: int, b: int): int {
  if (typeof a !== "number" || typeof b !== "number") return canonical(BigInt(a) & BigInt(b))
  if ((b | 0) === b && (b >= 0 || (a | 0) === a)) return a & b
  return join(high(a) & high(b), a & b)
}

export function orInt(a: int, b: int): int {
  if (typeof a !== "number" || typeof b !== "number") return canonical(BigInt(a) | BigInt(b))
  if ((a | 0) === a && (b | 0) === b) return a | b
  return join(high(a) | high(b), a | b)
}

export function xorInt(a: int, b: int): int {
  if (typeof a !== "number" || typeof b !== "number") return canonical(BigInt(a) ^ BigInt(b))
  if ((a | 0) === a && (b | 0) === b) return a ^ b
  return join(high(a) ^ high(b), a ^ b)
}

export function andNotInt(a: int, b: int): int {
  if (typeof a !== "number" || typeof b !== "number") return canonical(BigInt(a) & ~BigInt(b))
  if ((a | 0) === a && (b | 0) === b) return a & ~b
  return join(high(a) & ~high(b), a & ~b)
}

function powerOfTwo(n: number): number {
  return n <= 30 ? 1 << n : n <= 60 ? (1 << (n - 30)) * 1073741824 : (1 << (n - 60)) * 2 ** 60
}

export function shlInt(a: int, count: Integer): int {
  const n = shiftCount(count)
  if (typeof a === "number") {
    if (n < 32 && (a << n) >> n === a) return a << n
    const shifted = a * powerOfTwo(n)
    if (Math.abs(shifted) <= MAX_SAFE) return shifted
  }
  return signed(BigInt(a) << BigInt(n))
}

export function shrInt(a: int, count: Integer): int {
  const n = shiftCount(count)
  if (typeof a !== "number") return canonical((a as bigint) >> BigInt(n))
  if ((a | 0) === a) return a >> (n < 32 ? n : 31)
  return Math.floor(a / powerOfTwo(n))
}

export function addUint(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && a + b <= MAX_SAFE) return a + b
  return unsigned(BigInt(a) + BigInt(b))
}

export function subUint(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && a >= b) return a - b
  return unsigned(BigInt(a) - BigInt(b))
}

export function mulUint(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number" && a * b <= MAX_SAFE) return a * b
  return unsigned(BigInt(a) * BigInt(b))
}

export function divUint(a: int, b: int): int {
  if (typeof a === "number" && typeof b === "number") return divInt(a, b)
  return canonical(BigInt(a) / divisor64(BigInt(b)))
}

export function negUint(a: int): int {
  return subUint(0, a)
}

export function notUint(a: int): int {
  return unsigned(~BigInt(a))
}

export function shlUint(a: int, count: Integer): int {
  const n = shiftCount(count)
  if (typeof a === "number") {
    if (n < 32 && (a << n) >> n === a) return a << n
    const shifted = a * powerOfTwo(n)
    if (shifted <= MAX_SAFE) return shifted
  }
  return unsigned(BigInt(a) << BigInt(n))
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
  return count > 64 ? 64 : Number(count)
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
