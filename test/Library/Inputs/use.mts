// Uses the kit as a strictly typed program would: with no cast and no `$`.

import * as kit from "./out/@goscript/example.com/kit/index.ts"
import * as shapes from "./out/@goscript/example.com/kit/shapes/index.ts"

let checks = 0

function show(value: unknown): string {
  return JSON.stringify(value, (_, v) =>
    typeof v === "bigint" ? v + "n" : v instanceof Map ? { map: [...v] } : v instanceof Uint8Array ? { bytes: [...v] } : v,
  )
}

function equal<T>(actual: T, expected: NoInfer<T>): void {
  checks++
  if (show(actual) !== show(expected)) throw new Error(`got ${show(actual)}, expected ${show(expected)}`)
}

function thrownBy(action: () => unknown): Error {
  try {
    action()
  } catch (e) {
    if (e instanceof Error) return e
  }
  throw new Error("expected an Error")
}

const fails = (action: () => unknown, text: string) => equal(String(thrownBy(action)), text)

// Constants and variables.
equal([kit.Version, kit.Huge, kit.Wide, kit.Timeout], ["1.0 é", 2n ** 64n - 1n, 2n ** 63n - 1n, 1500])
equal(kit.Level.String(kit.High), "high")
equal(kit.Greet("é", 2), "HELLO é;HELLO é;")
kit.setPrefix("hi")
equal([kit.Prefix, kit.Greet("x", 1), kit.getCounter()], ["hi", "hi x;", 2])

// Values.
equal([kit.ByteLen("é😀"), kit.Narrow(255, 0.5), kit.Next(2n ** 64n - 1n)], [6, 255.5, 0n])
equal(kit.DivMod(7, 2), [3, 1])
equal(kit.Join("-", "a", "b"), "a-b")
equal(kit.Flags(2), [false, true])
equal(kit.None(), [[], new Map()])
equal(kit.Digest(Uint8Array.of(1, 2)), Uint8Array.of(2, 1))
equal(kit.Later(new Date(1000), 250.5), new Date(1250))
equal(kit.Map({ re: 0, im: 2 }), { re: -4, im: 0 })
const untouched = { re: 3, im: 4 }
const turned = [{ re: 1, im: 2 }, untouched]
kit.TurnFirst(turned)
equal([turned[0], turned[1] === untouched], [{ re: -2, im: 1 }, true])
equal(kit.Show([1, 1.5, "é", { a: null }]), "[]interface {} [1 1.5 é map[a:<nil>]]")
equal(kit.Decode(`{"a": [1, "é", true]}`), { a: [1, "é", true] })

// Go's changes show in the arguments.
const numbers = [3, 1, 2]
const bytes = Uint8Array.of(0, 1)
const counts = new Map([["old", 1], ["a", 1]])
const ref = { value: 1 }
kit.SortInts(numbers)
equal([numbers, kit.Invert(bytes), bytes], [[1, 2, 3], Uint8Array.of(255), Uint8Array.of(255, 254)])
equal([kit.Tally(counts, "b"), counts], [new Map([["size", 2]]), new Map([["a", 1], ["b", 1]])])
equal([kit.Bump(ref) === ref, ref.value], [true, 2])

// Wrong arguments.
fails(() => kit.Narrow(300, 0), "RangeError: Narrow: b must be an integer from 0 to 255, not 300")
fails(() => kit.SortInts([1, 0.5]),
  "RangeError: SortInts: xs[1] must be an integer from -9007199254740991 to 9007199254740991, not 0.5")
fails(() => kit.Describe(JSON.parse(`{"Tags": [null]}`)), "TypeError: Describe: o.Tags[0] must be a string, not null")
fails(() => kit.Square(2 ** 30), "RangeError: Go's int 1152921504606846976 is beyond the integers that a number can hold")

// Structs and pointers.
equal(kit.Describe({ Tags: ["t"], Limit: { Max: 2 } }), "[t] 2")
kit.Defaults.Limit.Max = 5
equal(kit.Copy(), { Name: "default", Tags: [], Limit: { Max: 5 }, Next: null })
const options: kit.OptionsInit = { Name: "o" }
options.Next = options
equal([kit.Rename(options) === options, options.Name], [true, "o!"])
const cache = kit.NewCache()
equal([cache.Put("k", options) === cache, cache.Get("k") === options, cache.Get("none")], [true, true, null])
equal([cache instanceof kit.Cache, cache.Hits, show(cache), new kit.Cache({ Hits: 4 }).Hits], [true, 2, `{"Hits":2}`, 4])

// Errors and panics.
equal(kit.Open("ok").Hits, 0)
equal(thrownBy(() => kit.Open("")) === kit.ErrNotFound, true)
const wrapped = thrownBy(() => kit.Open("bad"))
equal(wrapped.message, "open: line 3: not found")
equal(wrapped instanceof kit.GoError && wrapped.is(kit.ErrNotFound), true)
equal(wrapped.cause instanceof kit.ParseError && [wrapped.cause.Line, wrapped.cause.cause === kit.ErrNotFound], [3, true])
const joined = thrownBy(() => kit.Open("both"))
equal(joined instanceof kit.GoError && joined.errors?.map((e) => e.message), ["EOF", "not found"])
equal([kit.IsNotFound(wrapped), kit.IsNotFound(new Error("x", { cause: kit.ErrNotFound })), kit.IsNotFound(null)], [true, true, false])
equal(kit.IsNotFound(new kit.ParseError({ Err: kit.ErrNotFound })), true)
fails(() => kit.Explode(-1), "GoPanic: panic: négative")
fails(() => kit.Explode(2), "GoPanic: panic: runtime error: index out of range [2] with length 1")
thrownBy(() => kit.Recurse(0))
equal([kit.Explode(0), kit.Cleanups()], [1, 3])

// Functions and interfaces.
const mine = new SyntaxError("mine")
const raise = (): never => {
  throw mine
}
equal([kit.Apply((s) => s.length, "abc"), kit.Adder(1)(2)], [6, 3])
const applied = thrownBy(() => kit.Apply(raise, ""))
equal([applied.message, applied.cause === mine, thrownBy(() => kit.Each(raise)) === mine], ["apply: mine", true, true])
equal(thrownBy(() => kit.Each(async () => {})).message.includes("//goscript:async"), true)
const rect = new shapes.Rect({ Max: { X: 2, Y: 3 } })
const circle = { Area: () => 50 }
rect.Min.X = 1
const largest = kit.Largest(shapes.Unit(), rect)
equal([largest instanceof shapes.Rect, largest?.Area(), kit.Largest(rect, circle) === circle], [true, 3, true])
equal([rect, shapes.Unit(), circle].map(shapes.Kind), ["rect", "unit", "other"])
let reads = 0
const reader: kit.Reader = {
  Read(p) {
    if (reads++ === 2) throw mine
    p[0] = 65
    return 1
  },
}
equal(thrownBy(() => kit.ReadAll(reader)) === mine, true)

// Generics.
const people = [{ age: 3 }, { age: 30 }]
equal(kit.Filter(people, (p) => p.age > 18)[0] === people[1], true)
equal(kit.Unique(["a", 1, "a", 1.5, 1, undefined]), ["a", 1, 1.5, undefined])
equal([kit.Max(1, 2.5), kit.Max("a", "b"), kit.Max(3n), kit.ZeroString(), kit.ZeroInt()], [2.5, "b", 3n, "", 0])
const named = { String: () => "long", extra: 1 }
equal(kit.Longest({ String: () => "a", extra: 0 }, named).extra, 1)
const stack = kit.NewStack<Date>()
stack.Push(new Date(5))
equal([...stack.All()].map(([i, date]) => i + date.getTime()), [5])
equal([...kit.Digits().All()], [[0, 1], [1, 2]])

// Iterators are lazy.
const [first, second] = kit.Evens(kit.Naturals())
equal([first, second, kit.Progress()], [0, 2, [2, 1]])
equal(kit.Total(new Set([1, 2, 3])), 6)

// What can suspend returns a promise.
equal(await kit.Piped("é"), "é")
const controller = new AbortController()
const waiting = kit.Wait(controller.signal, 60_000).catch((e) => e.message)
await kit.Wait(null, 1)
controller.abort()
equal(await waiting, "stopped: context canceled")
const deadline = new AbortController()
let watched: Promise<unknown> = Promise.resolve("not watched")
const derived = kit.Derived(deadline.signal, (signal) => {
  watched = new Promise((resolve) => signal.addEventListener("abort", () => resolve("aborted")))
  setTimeout(() => deadline.abort(new DOMException("late", "TimeoutError")))
})
equal([await derived, await watched], ["context deadline exceeded", "aborted"])
const received: number[] = []
for await (const n of kit.Count(3)) received.push(n)
equal(received, [0, 1, 2])
equal(await kit.Drain(["a", "b"]), "ab")
equal(await kit.FetchBoth(async (url) => url.toUpperCase()), "AB")
equal(await kit.FetchBoth(() => Promise.reject(mine)).catch((e) => e === mine), true)

console.log(`${checks} checks passed`)
