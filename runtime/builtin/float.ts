// Conversions between floats and integers. Go leaves the result open where a
// float is out of range; these do what it does on amd64.

import { type int, type Integer, toInt, toUint } from "./int.ts"
import { toInt64, toUint64 } from "./long.ts"

export function floatToInt64(value: number): bigint {
  return Math.abs(value) < 2 ** 63 ? toInt64(Math.trunc(value)) : -0x8000000000000000n
}

export function floatToUint64(value: number): bigint {
  if (value >= 2 ** 63 && value < 2 ** 64) return toUint64(value)
  return BigInt.asUintN(64, floatToInt64(value))
}

export function floatToInt(value: number): int {
  if (Math.abs(value) < 2 ** 31) return value | 0
  return Math.abs(value) < 2 ** 53 ? Math.trunc(value) : toInt(floatToInt64(value))
}

export function floatToUint(value: number): int {
  return value > -1 && value < 2 ** 53 ? floatToInt(value) : toUint(floatToUint64(value))
}

export function floatToInt32(value: number): number {
  return Math.abs(value) < 2 ** 31 ? value | 0 : -0x80000000
}

export function floatToUint32(value: number): number {
  return Math.abs(value) < 2 ** 63 ? value >>> 0 : 0
}

export function toFloat32(value: Integer): number {
  const rounded = Number(value)
  if (Math.abs(rounded) < 2 ** 53) return Math.fround(rounded)
  // Folding the low bits into one makes the step to a double exact, and keeps
  // what decides a tie.
  const bits = BigInt(value)
  return Math.fround(Number((bits & 0xfffn) === 0n ? bits : (bits & ~0xfffn) | 0x800n))
}

const scratch = /*@__PURE__*/ new DataView(/*@__PURE__*/ new ArrayBuffer(8))

export function float64bits(value: number): bigint {
  scratch.setFloat64(0, value, true)
  return scratch.getBigUint64(0, true)
}

export function float64frombits(bits: bigint): number {
  scratch.setBigUint64(0, bits, true)
  return scratch.getFloat64(0, true)
}

export function float32bits(value: number): number {
  scratch.setFloat32(0, value, true)
  return scratch.getUint32(0, true)
}

export function float32frombits(bits: number): number {
  scratch.setUint32(0, bits, true)
  return scratch.getFloat32(0, true)
}

/** The two halves of a float's bits, folded into one. */
export function foldFloat(value: number): number {
  scratch.setFloat64(0, value, true)
  return scratch.getInt32(0, true) ^ scratch.getInt32(4, true)
}
