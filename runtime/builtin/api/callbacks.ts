// Calls from Go into JavaScript, and the forms of functions and interfaces.

import { typeImplements, typeOf } from "../interface.ts"
import { Exit, panic } from "../panic.ts"
import { holdForHost } from "../program.ts"
import { currentGoroutine, park, ready, readyToThrow, wait } from "../scheduler.ts"
import type { MethodTable, Type } from "../type.ts"
import { Caller, type Signature } from "./calls.ts"
import { bytesForm } from "./collections.ts"
import { Foreign, foreignType, type Implementer, instanceToGo, instanceToJS, thrownToGo } from "./errors.ts"
import { type Form, lazily, Mismatch, viewOf } from "./form.ts"
import { keptToGo } from "./structs.ts"

/** Suspends the running goroutine until the promise settles. */
export function waitForHost(promise: PromiseLike<unknown>): Promise<unknown> {
  const g = currentGoroutine()
  holdForHost(1)
  Promise.resolve(promise)
    .finally(() => holdForHost(-1))
    .then(
      (value) => ready(g, [value]),
      (error) => readyToThrow(g, error),
    )
  park("JavaScript promise")
  return wait()
}

/** Runs an initialiser that can suspend once. A second caller waits for it. */
export function onceAsync(initialize: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined
  let done = false
  return async () => {
    if (running === undefined) await (running = initialize())
    else if (!done) await waitForHost(running)
    done = true
  }
}

/** A panic whose value is what JavaScript threw. If nothing recovers it, that is thrown on. */
export function hostPanic(thrown: unknown): unknown {
  return thrown instanceof Exit ? thrown : panic(thrownToGo(thrown))
}

function resultsToGo({ name, results = [], error }: Signature, value: any): unknown {
  if (results.length > 1 && !Array.isArray(value)) {
    throw new TypeError(`${name} must return an array of ${results.length} results`)
  }
  const all = results.map((form, i) => keptToGo(form, results.length > 1 ? value[i] : value, `the result of ${name}`))
  if (error !== undefined) all.push(null)
  return all.length > 1 ? all : all[0]
}

/** Calls a JavaScript function with Go's arguments, and gives Go's results. */
export function callHost(signature: Signature, fn: Function, self: unknown, args: unknown[]): unknown {
  const fail = (thrown: unknown) => {
    if (signature.error === undefined || thrown instanceof Exit) throw hostPanic(thrown)
    const zeros = signature.zeros?.() ?? []
    return zeros.length === 0 ? thrownToGo(thrown) : [...zeros, thrownToGo(thrown)]
  }
  const finish = (value: unknown) => {
    try {
      return resultsToGo(signature, value)
    } catch (e) {
      throw hostPanic(e)
    }
  }

  // Bytes are shared, so that a `Read` method can fill them.
  const given = Object.values(signature.params ?? {}).map((form, i) =>
    form === bytesForm ? viewOf(form, args[i]) : form.toJS(args[i]),
  )
  if (signature.variadic) given.push(...(given.pop() as unknown[]))
  let result: any
  try {
    result = fn.apply(self, given)
  } catch (e) {
    return fail(e)
  }
  if (typeof result?.then !== "function") return finish(result)
  if (signature.wait !== undefined) return signature.wait(result).then((settled: any) => finish(settled[0]), fail)
  throw hostPanic(
    new TypeError(
      `${signature.name} returned a promise, which Go does not wait for; ` +
        "add //goscript:async to the Go declaration of its type, method or field",
    ),
  )
}

export function funcForm(signature: Signature): Form {
  const { enter, ...plain } = signature
  const callers = [new Caller(plain), new Caller(signature)]
  return {
    toGo(fn) {
      if (fn === null || fn === undefined) return null
      if (typeof fn !== "function") throw new Mismatch("a function", fn)
      if (goFunctions.has(fn)) return goFunctions.get(fn)
      const adapter = (...args: unknown[]) => callHost(signature, fn, undefined, args)
      hostFunctions.set(adapter, fn)
      return adapter
    },
    toJS(run) {
      if (run === null) return null
      let fn = hostFunctions.get(run)
      if (fn === undefined) {
        const suspends = isAsync(run)
        fn = (...given: unknown[]) => callers[+suspends].call(run, undefined, given)
        hostFunctions.set(run, fn)
        // Where Go takes it back, it might not wait for it.
        if (!suspends || signature.wait !== undefined) goFunctions.set(fn, run)
      }
      return fn
    },
  }
}

const goFunctions = /*@__PURE__*/ new WeakMap<Function, Function>()
const hostFunctions = /*@__PURE__*/ new WeakMap<Function, Function>()

export interface InterfaceSpec {
  name: string
  type: Type
  /** The exported methods, by their keys. */
  methods: Record<string, Signature>
  implementers?: Implementer[]
}

export function isAsync(value: any): boolean {
  return typeof value === "function" && value[Symbol.toStringTag] === "AsyncFunction"
}

const methodName = (signature: Signature) => signature.name.slice(signature.name.lastIndexOf(".") + 1)

export function interfaceForm(describe: () => InterfaceSpec): Form {
  const spec = lazily(describe)
  const adapt = lazily(() => {
    const table: MethodTable = {}
    for (const [key, signature] of Object.entries(spec().methods)) {
      table[key] = function (this: Foreign, ...args: unknown[]) {
        return callHost(signature, this.$js[methodName(signature)], this.$js, args)
      }
    }
    return foreignType(table)
  })
  /** The prototype of the objects that stand for Go values of other types. */
  const prototype = lazily(() => {
    const methods: Record<string, Function> = {}
    for (const [key, signature] of Object.entries(spec().methods)) {
      const caller = new Caller(signature)
      methods[methodName(signature)] = function (this: any, ...given: unknown[]) {
        return caller.call(this.$boxed[key], this.$boxed, given)
      }
    }
    return methods
  })
  const views = new WeakMap<object, object>()
  return {
    toGo(value) {
      if (value === null || value === undefined) return null
      const { name, type, methods, implementers = [] } = spec()
      const boxed = value.$boxed ?? instanceToGo(implementers, value)
      if (boxed !== undefined && typeImplements(typeOf(boxed), type)) return boxed
      const signatures = Object.values(methods)
      if (signatures.length < type.keys.length) throw new Mismatch(`a ${name} that Go made`, value)
      const missing = signatures.map(methodName).find((method) => typeof value[method] !== "function")
      if (missing !== undefined) throw new Mismatch(`a ${name}, with a method ${missing}`, value)
      return adapt()(value)
    },
    toJS(boxed) {
      if (boxed === null) return null
      if (boxed instanceof Foreign) return boxed.$js
      let view = instanceToJS(spec().implementers ?? [], boxed) ?? views.get(boxed)
      if (view === undefined) views.set(boxed, (view = Object.create(prototype(), { $boxed: { value: boxed } })))
      return view
    },
  }
}
