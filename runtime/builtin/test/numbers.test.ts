// Integers against bigint arithmetic; floats against what Go prints on amd64.

import assert from "node:assert/strict"
import { test } from "node:test"
import * as $ from "../index.ts"
import { panics } from "./support.ts"

const edges = [0n, 1n, 2n, 3n, 7n, 1000003n, 0x123456789abn]
for (const bits of [30n, 31n, 32n, 33n, 52n, 53n, 54n, 62n, 63n]) {
  edges.push((1n << bits) - 1n, 1n << bits, (1n << bits) + 1n)
}

const operators: Record<string, (a: bigint, b: bigint) => bigint> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  rem: (a, b) => a % b,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  andNot: (a, b) => a & ~b,
}

for (const [suffix, wrap] of [["Int", BigInt.asIntN], ["Uint", BigInt.asUintN]] as const) {
  const form = (value: bigint) => {
    const wrapped = wrap(64, value)
    return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped
  }
  const values = edges.flatMap((edge) => [wrap(64, edge), wrap(64, -edge)])
  const helper = (name: string) => ($ as any)[name + suffix]

  test(`${suffix} helpers wrap at 64 bits and give the one form of each value`, () => {
    for (const a of values) {
      assert.equal(helper("neg")(form(a)), form(-a))
      assert.equal(helper("not")(form(a)), form(~a))
      assert.equal(helper("to")(a), form(a))
      for (let n = 0n; n <= 66n; n++) {
        assert.equal(helper("shl")(form(a), Number(n)), form(a << n), `${a} << ${n}`)
        assert.equal(helper("shr")(form(a), n), form(a >> n), `${a} >> ${n}`)
      }
      for (const [name, operator] of Object.entries(operators)) {
        for (const b of values) {
          if (b === 0n && (name === "div" || name === "rem")) {
            panics(() => helper(name)(form(a), 0), "runtime error: integer divide by zero")
          } else {
            assert.equal(helper(name)(form(a), form(b)), form(operator(a, b)), `${name} ${a} ${b}`)
          }
        }
      }
    }
  })
}

test("64-bit shifts, conversions and remainders agree with bigint arithmetic", () => {
  const values = edges.flatMap((edge) => [BigInt.asUintN(64, edge), BigInt.asUintN(64, -edge)])
  for (const a of values) {
    const signed = BigInt.asIntN(64, a)
    assert.equal($.toInt64($.toInt(a)), signed)
    assert.equal($.toUint64($.toInt(a)), a)
    assert.deepEqual([$.toFloat64(a), $.toFloat64(signed)], [Number(a), Number(signed)])
    for (let n = 0n; n <= 66n; n++) {
      assert.deepEqual([$.shlUint64(a, n), $.shrUint64(a, n)], [BigInt.asUintN(64, a << n), a >> n])
      assert.deepEqual([$.shlInt64(signed, n), $.shrInt64(signed, n)], [BigInt.asIntN(64, a << n), signed >> n])
    }
    for (const m of [...values.filter((value) => value !== 0n), 1000000007n, 0x7ffeffffn]) {
      const low = $.remUint64($.highHalf(a), $.lowHalf(a), $.highHalf(m), $.lowHalf(m))
      assert.equal($.joinUint64($.resultHigh(), low), a % m, `${a} % ${m}`)
      for (const b of [3n, 1000000006n, -5n]) {
        const rest = BigInt.asIntN(64, signed * b + 9n) % BigInt.asIntN(64, m)
        assert.equal($.mulAddRem($.toInt(a), Number(b), 9, $.toInt(m)), $.toInt(rest), `${a} * ${b} % ${m}`)
      }
    }
  }
})

test("narrow shifts do not take the count modulo 32", () => {
  assert.deepEqual([$.shl32(1, 32), $.shr32(-8, 40), $.shrU32(8, 2n ** 63n)], [0, -1, 0])
  panics(() => $.shl32(1, -1), "runtime error: negative shift amount")
})

test("floats convert to integers as on amd64", () => {
  const row = (f: number) => [$.floatToInt(f), $.floatToUint64(f), $.floatToInt32(f), $.floatToUint32(f)].join(" ")
  for (const f of [1e30, -1e30, NaN]) assert.equal(row(f), "-9223372036854775808 9223372036854775808 -2147483648 0")
  assert.equal(row(-1.5), "-1 18446744073709551615 -1 4294967295")
  assert.equal(row(3e9), "3000000000 3000000000 -2147483648 3000000000")
  assert.equal($.floatToInt(-0.5), 0)
})

test("an integer is rounded to float32 once", () => {
  assert.equal($.toFloat32(2n ** 60n + 2n ** 36n + 1n), 2 ** 60 + 2 ** 37)
  assert.equal($.toFloat32(-(2n ** 60n) - 2n ** 36n - 1n), -(2 ** 60 + 2 ** 37))
  assert.equal($.toFloat32(2n ** 60n + 2n ** 36n), 2 ** 60)
})

test("println shows floats and complex quotients as Go does", () => {
  const floats = [1e6, 123456, 1e-5, 0.1, -2.5e100]
  assert.equal(floats.map((f) => $.showFloat(f)).join(" "), "1e+06 123456 1e-05 0.1 -2.5e+100")
  assert.equal(floats.map((f) => $.showFloat(Math.fround(f), 32)).join(" "), "1e+06 123456 1e-05 0.1 -Inf")
  const quotient = (a: number, b: number, c: number, d: number) =>
    $.showComplex($.divComplex(new $.Complex(a, b), new $.Complex(c, d)))
  assert.equal(quotient(1, 2, 0, 0), "(+Inf+Infi)")
  assert.equal(quotient(Infinity, Infinity, 1, 0), "(+Inf+Infi)")
  assert.equal(quotient(1, 2, Infinity, Infinity), "(0+0i)")
  assert.equal(quotient(1, 2, 3, 4), "(0.44+0.08i)")
})
