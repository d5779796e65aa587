// An int64 or uint64 in the form of an int, for the code that the pass
// narrow-longs makes. These repeat helpers of int.ts, because engines keep type
// feedback for each function: values beyond an int32 would slow those down.

import { divLarge, divWide, type int, remWide, toInt, toUint, wideDifference, wideProduct, wideSum } from "./int.ts"

export type int64 = int
export type uint64 = int
/** The same for a named type, such as time.Duration. */
export type AsNumber<_Named extends bigint> = int

const MAX_SAFE = 9007199254740991

export function addLong(a: int64, b: int64): int64 {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a + b) <= MAX_SAFE) return a + b
  return toInt(wideSum(a, b))
}

export function subLong(a: int64, b: int64): int64 {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a - b) <= MAX_SAFE) return a - b
  return toInt(wideDifference(a, b))
}

export function mulLong(a: int64, b: int64): int64 {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a * b) <= MAX_SAFE) return a * b + 0
  return toInt(wideProduct(a, b))
}

export function divLong(a: int64, b: int64): int64 {
  // The rounded quotient of safe integers never reaches the next integer.
  return typeof a === "number" && typeof b === "number" && b !== 0 ? Math.trunc(a / b) + 0 : divLarge(a, b)
}

export function remLong(a: int64, b: int64): int64 {
  return typeof a === "number" && typeof b === "number" && b !== 0 ? a - Math.trunc(a / b) * b : remWide(a, b)
}

export function addUlong(a: uint64, b: uint64): uint64 {
  if (typeof a === "number" && typeof b === "number" && a + b <= MAX_SAFE) return a + b
  return toUint(wideSum(a, b))
}

export function subUlong(a: uint64, b: uint64): uint64 {
  if (typeof a === "number" && typeof b === "number" && a >= b) return a - b
  return toUint(wideDifference(a, b))
}

export function mulUlong(a: uint64, b: uint64): uint64 {
  if (typeof a === "number" && typeof b === "number" && a * b <= MAX_SAFE) return a * b
  return toUint(wideProduct(a, b))
}

export function divUlong(a: uint64, b: uint64): uint64 {
  return typeof a === "number" && typeof b === "number" && b !== 0 ? Math.trunc(a / b) : divWide(a, b)
}

export { remLong as remUlong }

/** For `int(n)`. The engine may hold a small result of large operands as a float, which would spread. */
export function compact(value: int64): int {
  return typeof value === "number" && (value | 0) === value ? value | 0 : value
}
