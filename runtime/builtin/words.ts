// The intrinsics for natural numbers held as 64-bit words, least first. Loops
// over words work on their halves, and long operations on the host's integers.

import { mulHigh } from "./halves.ts"
import { highOfInt, type int, joinUint, low32, toUint } from "./int.ts"
import { toUint64 } from "./long.ts"
import type { Slice } from "./slice.ts"

type Words = Slice<int>

/** Longer numbers are split in halves, as each shift copies its operand. */
const shortLength = 8

function read(words: Words, from = 0, to: number = words.len): bigint {
  if (to - from > shortLength) {
    const middle = (from + to) >> 1
    return (read(words, middle, to) << toUint64(64 * (middle - from))) | read(words, from, middle)
  }
  let n = to > from ? toUint64(words.array[words.offset + to - 1]) : 0n
  for (let i = to - 2; i >= from; i--) n = (n << 64n) | toUint64(words.array[words.offset + i])
  return n
}

function write(words: Words, n: bigint, from = 0, to: number = words.len): void {
  if (to - from > shortLength) {
    const middle = (from + to) >> 1
    write(words, BigInt.asUintN(64 * (middle - from), n), from, middle)
    return write(words, n >> toUint64(64 * (middle - from)), middle, to)
  }
  for (let i = from; i < to; i++) words.array[words.offset + i] = toUint(i === from ? n : (n >>= 64n))
}

export function wordsMultiply(z: Words, x: Words, y: Words): void {
  const factor = read(x)
  write(z, factor * (x === y ? factor : read(y)))
}

export function wordsDivide(quotient: Words, remainder: Words, x: Words, y: Words): void {
  const dividend = read(x)
  const divisor = read(y)
  const q = dividend / divisor
  write(quotient, q)
  write(remainder, dividend - q * divisor)
}

export function wordsPower(z: Words, x: Words, y: Words, m: Words): void {
  const modulus = read(m)
  const powers = [1n % modulus, read(x) % modulus]
  while (powers.length < 16) powers.push((powers[powers.length - 1] * powers[1]) % modulus)
  let result = powers[0]
  for (const digit of read(y).toString(16)) {
    for (let i = 0; i < 4; i++) result = (result * result) % modulus
    result = (result * powers[parseInt(digit, 16)]) % modulus
  }
  write(z, result)
}

export function wordsDecimal(x: Words): string {
  return read(x).toString()
}

/** What a column of halves, summed as a float, carries into the next. */
function carryOf(column: number): number {
  return Math.floor(column / 2 ** 32)
}

export function wordsAdd(z: Words, x: Words, y: Words): int {
  let carry = 0
  for (let i = 0; i < z.len; i++) {
    const a = x.array[x.offset + i]
    const b = y.array[y.offset + i]
    const low = (low32(a) >>> 0) + (low32(b) >>> 0) + carry
    const high = (highOfInt(a) >>> 0) + (highOfInt(b) >>> 0) + +(low >= 2 ** 32)
    z.array[z.offset + i] = joinUint(high | 0, low | 0)
    carry = +(high >= 2 ** 32)
  }
  return carry
}

export function wordsSubtract(z: Words, x: Words, y: Words): int {
  let borrow = 0
  for (let i = 0; i < z.len; i++) {
    const a = x.array[x.offset + i]
    const b = y.array[y.offset + i]
    const low = (low32(a) >>> 0) - (low32(b) >>> 0) - borrow
    const high = (highOfInt(a) >>> 0) - (highOfInt(b) >>> 0) - +(low < 0)
    z.array[z.offset + i] = joinUint(high | 0, low | 0)
    borrow = +(high < 0)
  }
  return borrow
}

export function wordsAddProduct(z: Words, x: Words, y: Words, m: int, carryIn: int): int {
  const mHigh = highOfInt(m)
  const mLow = low32(m)
  let carryHigh = highOfInt(carryIn)
  let carryLow = low32(carryIn)
  for (let i = 0; i < z.len; i++) {
    const term = x.len > 0 ? x.array[x.offset + i] : 0
    const word = y.array[y.offset + i]
    const high = highOfInt(word)
    const low = low32(word)
    const first = (Math.imul(low, mLow) >>> 0) + (low32(term) >>> 0) + (carryLow >>> 0)
    const second =
      carryOf(first) +
      (mulHigh(low, mLow) >>> 0) +
      (Math.imul(high, mLow) >>> 0) +
      (Math.imul(low, mHigh) >>> 0) +
      (highOfInt(term) >>> 0) +
      (carryHigh >>> 0)
    const third =
      carryOf(second) + (mulHigh(high, mLow) >>> 0) + (mulHigh(low, mHigh) >>> 0) + (Math.imul(high, mHigh) >>> 0)
    z.array[z.offset + i] = joinUint(second | 0, first | 0)
    carryLow = third | 0
    carryHigh = (mulHigh(high, mHigh) + carryOf(third)) | 0
  }
  return joinUint(carryHigh, carryLow)
}

export function wordsDivideShort(z: Words, top: int, x: Words, y: int): int {
  // The float is within 2^-19 of each 32-bit digit, so it is at most one off.
  const inverse = 1 / y
  let rest = top | 0
  const step = (half: number): number => {
    const digit = Math.floor((rest * 2 ** 32 + (half >>> 0)) * inverse) | 0
    rest = (half - Math.imul(digit, y)) | 0
    const error = rest < 0 ? -1 : rest >= y ? 1 : 0
    rest = (rest - error * y) | 0
    return (digit + error) | 0
  }
  for (let i = z.len - 1; i >= 0; i--) {
    const word = x.array[x.offset + i]
    z.array[z.offset + i] = joinUint(step(highOfInt(word)), step(low32(word)))
  }
  return rest
}

export type Natural = bigint

export function naturalFromBytes(b: Slice<number>): Natural | null {
  let n = 0n
  for (let i = 0; i < b.len; i++) n = (n << 8n) | BigInt(b.array[b.offset + i])
  return n || null
}

export function naturalToBytes(b: Slice<number>, x: Natural | null): void {
  for (let i = b.len - 1, n = x ?? 0n; i >= 0; i--, n >>= 8n) b.array[b.offset + i] = Number(n & 0xffn)
}

export function naturalAddMod(x: Natural | null, y: Natural | null, m: Natural | null): Natural | null {
  const sum = (x ?? 0n) + (y ?? 0n)
  return (sum < m! ? sum : sum - m!) || null
}

export function naturalSubMod(x: Natural | null, y: Natural | null, m: Natural | null): Natural | null {
  const difference = (x ?? 0n) - (y ?? 0n)
  return (difference < 0n ? difference + m! : difference) || null
}

export function naturalMulMod(x: Natural | null, y: Natural | null, m: Natural | null): Natural | null {
  return ((x ?? 0n) * (y ?? 0n)) % m! || null
}
