// The intrinsics for natural numbers held as 64-bit words, least first. They
// use the host's big integers, which are far faster than words taken singly.

import { type int, toUint } from "./int.ts"
import type { Slice } from "./slice.ts"

type Words = Slice<int>

/** Longer numbers are split in halves, as each shift copies its operand. */
const shortLength = 8

function read(words: Words, from = 0, to: number = words.len): bigint {
  if (to - from > shortLength) {
    const middle = (from + to) >> 1
    return (read(words, middle, to) << BigInt(64 * (middle - from))) | read(words, from, middle)
  }
  let n = 0n
  for (let i = to - 1; i >= from; i--) n = (n << 64n) | BigInt(words.array[words.offset + i])
  return n
}

function write(words: Words, n: bigint, from = 0, to: number = words.len): void {
  if (to - from > shortLength) {
    const middle = (from + to) >> 1
    write(words, BigInt.asUintN(64 * (middle - from), n), from, middle)
    return write(words, n >> BigInt(64 * (middle - from)), middle, to)
  }
  for (let i = from; i < to; i++, n >>= 64n) words.array[words.offset + i] = toUint(n)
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

export function wordsAddProduct(z: Words, x: Words, y: Words, m: int, carryIn: int): int {
  const factor = BigInt(m)
  let carry = BigInt(carryIn)
  for (let i = 0; i < z.len; i++) {
    const word = BigInt(y.array[y.offset + i])
    carry += m === 1 ? word : word * factor
    if (x.len > 0) carry += BigInt(x.array[x.offset + i])
    z.array[z.offset + i] = toUint(carry)
    carry >>= 64n
  }
  return toUint(carry)
}

export function wordsSubtract(z: Words, x: Words, y: Words): int {
  let borrow = 0n
  for (let i = 0; i < z.len; i++) {
    const difference = BigInt(x.array[x.offset + i]) - BigInt(y.array[y.offset + i]) - borrow
    z.array[z.offset + i] = toUint(difference)
    borrow = difference < 0n ? 1n : 0n
  }
  return Number(borrow)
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
