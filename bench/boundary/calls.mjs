// Times calls that hand a value to Go and get it back. `./dev bench boundary` runs it.

import { deepStrictEqual } from "node:assert"
import process from "node:process"
import * as go from "./@goscript/bench/boundary/index.js"

const [runs, scale] = process.argv.slice(2).map(Number)
const sizes = [16, 100_000 * scale]
const batchMilliseconds = 2 * scale

const counter = new go.Counter()
/** Decoding gives a flat string, as input from outside is. */
const text = (unit, bytes) => {
  const encoder = new TextEncoder()
  return new TextDecoder().decode(encoder.encode(unit.repeat(bytes / encoder.encode(unit).length)))
}
const list = (length, make) => Array.from({ length: Math.ceil(length) }, (_, i) => make(i))
/** Go stores a row in 32 bytes, and its name in 8. */
const table = (bytes) => ({ Title: "table", Rows: list(bytes / 40, (i) => ({ ID: i, Name: "row name", Score: i / 2 })) })

/** A name, the call, and its argument or what makes one of so many bytes. */
const cases = [
  ["`int`", go.Int, 7],
  ["`int`, by a method", (n) => counter.Add(n), 7],
  ["`string`, ASCII", go.String, (bytes) => text("abcdefgh", bytes)],
  ["`string`, other text", go.String, (bytes) => text("abcé世", bytes)],
  ["`[]byte`", go.Bytes, (bytes) => new Uint8Array(bytes).fill(7)],
  ["`[]int`", go.Ints, (bytes) => list(bytes / 8, (i) => i)],
  ["struct with a slice of structs", go.Struct, table],
  ["`string`, through a callback", (s) => go.Callback((given) => given, s), (bytes) => text("abcdefgh", bytes)],
]

/** Milliseconds for one call. */
function time(call, argument) {
  let result
  const batch = (count) => {
    const start = performance.now()
    for (let i = 0; i < count; i++) result = call(argument)
    return performance.now() - start
  }
  let count = 1
  while (batch(count) < batchMilliseconds) count *= 2
  const best = Math.min(...list(runs, () => batch(count)))
  deepStrictEqual(result, argument)
  return best / count
}

const row = (name, small, large) => console.log(`| ${name.padEnd(30)} | ${small.padStart(9)} | ${large.padStart(9)} |`)

row("In and out", "Small, ns", `${sizes[1] / 1e6} MB, ms`)
console.log("|--------------------------------|----------:|----------:|")
for (const [name, call, input] of cases) {
  const [small, large] = (typeof input === "function" ? sizes.map(input) : [input]).map((value) => time(call, value))
  row(name, (small * 1e6).toFixed(), large?.toFixed(1) ?? "")
}
