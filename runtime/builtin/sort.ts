// Sorts with the host's own code, where every way of sorting gives the same result.

import type { Slice } from "./slice.ts"

/** Whether it sorted them. Go's order shows for NaN and -0. */
export function sortByHost({ array, offset, len }: Slice<any>): boolean {
  if (ArrayBuffer.isView(array)) {
    const run = (array as Float64Array).subarray(offset, offset + len)
    if ((array instanceof Float64Array || array instanceof Float32Array) && run.some(isUnordered)) return false
    run.sort()
    return true
  }
  if (!Array.isArray(array)) return false
  return typeof array[offset] === "string" ? sortStrings(array, offset, len) : sortSmallInts(array, offset, len)
}

function sortStrings(array: unknown[], offset: number, len: number): boolean {
  const run = array.slice(offset, offset + len)
  // Where strings have addresses, the order of equal ones shows.
  if (!run.every((text) => typeof text === "string")) return false
  run.sort()
  for (let i = 0; i < len; i++) array[offset + i] = run[i]
  return true
}

function sortSmallInts(array: unknown[], offset: number, len: number): boolean {
  const run = new Int32Array(len)
  for (let i = 0; i < len; i++) {
    const value = array[offset + i]
    if (typeof value !== "number" || (value | 0) !== value || isUnordered(value)) return false
    run[i] = value
  }
  run.sort()
  for (let i = 0; i < len; i++) array[offset + i] = run[i]
  return true
}

function isUnordered(value: number): boolean {
  return value !== value || Object.is(value, -0)
}
