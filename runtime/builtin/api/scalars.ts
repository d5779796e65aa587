// The forms of booleans, numbers and strings.

import { Complex } from "../complex.ts"
import { copyComplex } from "../complex-elems.ts"
import { fromJSString, toJSString } from "../string.ts"
import { type Form, Mismatch } from "./form.ts"

const asItIs = (value: unknown) => value

function checked(type: string, value: any): any {
  if (typeof value !== type) throw new Mismatch("a " + type, value)
  return value
}

function integerForm(least: number, most: number, toJS: (value: any) => unknown = asItIs): Form {
  return {
    toGo(value) {
      // Adding zero turns a negative zero into the only one that Go has.
      if (Number.isInteger(value) && value >= least && value <= most) return value + 0
      throw new Mismatch(`an integer from ${least} to ${most}`, value, typeof value === "number")
    },
    toJS,
  }
}

export function safeInteger(value: number | bigint): number {
  if (typeof value === "number") return value
  throw new RangeError(`Go's int ${value} is beyond the integers that a number can hold`)
}

function bigForm(least: bigint, most: bigint): Form {
  return {
    toGo(value) {
      const isInteger = typeof value === "bigint" || Number.isSafeInteger(value)
      if (isInteger && value >= least && value <= most) return BigInt(value)
      throw new Mismatch(`a bigint from ${least} to ${most}`, value, isInteger)
    },
    toJS: asItIs,
  }
}

function complexForm(part: Form): Form {
  return {
    toGo(value) {
      if (typeof value?.re !== "number" || typeof value.im !== "number") throw new Mismatch("{ re, im }", value)
      return new Complex(part.toGo(value.re), part.toGo(value.im))
    },
    toJS: ({ re, im }) => ({ re, im }),
    asElement: { copy: copyComplex, same: (a, b) => Object.is(a.re, b.re) && Object.is(a.im, b.im) },
  }
}

export const boolForm: Form = { toGo: (value) => checked("boolean", value), toJS: (value) => !!value }
export const stringForm: Form = { toGo: (value) => fromJSString(checked("string", value)), toJS: toJSString }
export const float64Form: Form = { toGo: (value) => checked("number", value), toJS: asItIs }
export const float32Form: Form = { toGo: (value) => Math.fround(checked("number", value)), toJS: asItIs }
export const complex64Form: Form = /*@__PURE__*/ complexForm(float32Form)
export const complex128Form: Form = /*@__PURE__*/ complexForm(float64Form)

export const intForm: Form = /*@__PURE__*/ integerForm(-9007199254740991, 9007199254740991, safeInteger)
export const uintForm: Form = /*@__PURE__*/ integerForm(0, 9007199254740991, safeInteger)
export const uintptrForm: Form = uintForm
export const int8Form: Form = /*@__PURE__*/ integerForm(-128, 127)
export const int16Form: Form = /*@__PURE__*/ integerForm(-32768, 32767)
export const int32Form: Form = /*@__PURE__*/ integerForm(-2147483648, 2147483647)
export const uint8Form: Form = /*@__PURE__*/ integerForm(0, 255)
export const uint16Form: Form = /*@__PURE__*/ integerForm(0, 65535)
export const uint32Form: Form = /*@__PURE__*/ integerForm(0, 4294967295)
export const int64Form: Form = /*@__PURE__*/ bigForm(-9223372036854775808n, 9223372036854775807n)
export const uint64Form: Form = /*@__PURE__*/ bigForm(0n, 18446744073709551615n)

/** time.Duration, in milliseconds. */
export const durationForm: Form = {
  toGo(value) {
    const whole = Math.trunc(checked("number", value))
    if (!(Math.abs(whole) < 9223372036854)) throw new Mismatch("a time in milliseconds", value, true)
    return BigInt(whole) * 1000000n + BigInt(Math.round((value - whole) * 1e6))
  },
  toJS: (nanoseconds) => Number(nanoseconds) / 1e6,
}

/** time.Time. A date from Go keeps its zone and nanoseconds until it is changed. */
export function timeForm(fromUnixMilli: (ms: bigint) => any, toUnixMilli: (time: any) => bigint): Form {
  const milliseconds = (time: any) => Number(toUnixMilli(time.clone()))
  return {
    toGo(value) {
      if (!(value instanceof Date) || Number.isNaN(value.getTime())) throw new Mismatch("a valid Date", value)
      const exact = exactTimes.get(value)
      if (exact !== undefined && milliseconds(exact) === value.getTime()) return exact.clone()
      return fromUnixMilli(BigInt(value.getTime()))
    },
    toJS(time) {
      const date = new Date(milliseconds(time))
      exactTimes.set(date, time.clone())
      return date
    },
    inPlace: {
      copy: (time) => time.clone(),
      assign: (to, from) => to.assign(from),
      same: (a, b) => Object.keys(a).every((key) => a[key] === b[key]),
    },
  }
}

const exactTimes = /*@__PURE__*/ new WeakMap<Date, any>()
