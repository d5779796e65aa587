// Moves 64-bit integers between bigints and numbers. `BigInt(n)`, `Number(n)`
// and shifts of a bigint call into the engine, which takes ten times as long as
// going through a typed array.

// Like every JavaScript host in use, these are little-endian.
const unsigned = /*@__PURE__*/ new BigUint64Array(1)
const signed = /*@__PURE__*/ (() => new BigInt64Array(unsigned.buffer))()
const parts = /*@__PURE__*/ (() => new Int32Array(unsigned.buffer))()

/** Bits 32 to 63 of any bigint, as an int32. */
export function highHalf(value: bigint): number {
  unsigned[0] = value
  return parts[1]
}

export function lowHalf(value: bigint): number {
  unsigned[0] = value
  return parts[0]
}

/** The other half of the bigint that one of those two was last given. */
export function lastLowHalf(): number {
  return parts[0]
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
  return high * 2 ** 32 + (low >>> 0)
}

export function uint64ToFloat(high: number, low: number): number {
  return (high >>> 0) * 2 ** 32 + (low >>> 0)
}

/** Bits 32 to 63 of an integer in a number. */
export function highOfNumber(value: number): number {
  return (value | 0) === value ? value >> 31 : Math.floor(value / 2 ** 32) | 0
}

export function toInt64(value: number | bigint): bigint {
  return typeof value === "number" ? joinInt64(highOfNumber(value), value) : BigInt.asIntN(64, value)
}

export function toUint64(value: number | bigint): bigint {
  return typeof value === "number" ? joinUint64(highOfNumber(value), value) : BigInt.asUintN(64, value)
}

/** The number nearest to an integer of any Go type. */
export function toFloat64(value: number | bigint): number {
  if (typeof value === "number") return value
  const high = highHalf(value)
  return high < 0 && value > 0n ? uint64ToFloat(high, parts[0]) : int64ToFloat(high, parts[0])
}
