// Calls from JavaScript into Go.

import { Goexit, isStackOverflow, Panic, resumeAfterOverflow, unwind } from "../panic.ts"
import { toJSString } from "../string.ts"
import { collectWriteBacks, explain, type Form, lazily, type WriteBacks } from "./form.ts"

export interface Signature {
  name: string
  params?: Record<string, Form>
  /** Whether the last parameter is a slice of the remaining arguments. */
  variadic?: boolean
  /** Less a final `error`. */
  results?: Form[]
  error?: Form
  /** If the Go side can suspend: `enter`. */
  enter?: (body: () => unknown) => Promise<unknown>
  /** If Go waits for the JavaScript side: `waitForHost`. */
  wait?: (promise: PromiseLike<unknown>) => Promise<unknown>
  /** With `error`, the results that go with an exception from JavaScript. */
  zeros?: () => unknown[]
}

export interface Export extends Signature {
  run: Function
  /** Runs the initialisers that it depends on. */
  ready?: () => void
}

/** A panic that reached JavaScript. */
export class GoPanic extends Error {
  override name = "GoPanic"
}

/** The exception that JavaScript sees for one from Go code. */
export function escaped(caught: unknown): unknown {
  const thrown = unwind(caught)
  if (isStackOverflow(thrown)) resumeAfterOverflow()
  if (thrown instanceof Goexit) return new GoPanic("runtime.Goexit ended a call from JavaScript")
  if (!(thrown instanceof Panic)) return thrown
  const value = thrown.text ?? thrown.value
  if (typeof value === "object" && "$js" in value) return value.$js
  const shown = (value.Error ?? value.String)?.call(value) ?? value.$value ?? value
  const isOpaque = typeof shown === "object" && shown?.$type?.name !== "string"
  const text = isOpaque ? `(${value.$type.name || "a Go value"})` : String(shown)
  return new GoPanic("panic: " + toJSString(text), thrown.trace === null ? {} : { cause: thrown.trace })
}

export function inGo<T>(body: () => T): T {
  try {
    return body()
  } catch (e) {
    throw escaped(e)
  }
}

/**
 * Runs an initialiser once. If that fails, so does every later call. `report`
 * makes the exception of a panic.
 */
export function once(initialize: () => void): (report?: typeof escaped) => void {
  let started = false
  let failure: unknown
  return (report = escaped) => {
    if (!started) {
      started = true
      try {
        initialize()
      } catch (e) {
        failure = report(e)
      }
    }
    if (failure !== undefined) throw failure
  }
}

/** In a program, a panic in an initialiser stays a panic. */
export const asPanic = (caught: unknown): unknown => caught

/** Calls Go functions of one signature. */
export class Caller {
  private readonly signature: Signature
  private readonly names: string[]
  private readonly forms: Form[]

  constructor(signature: Signature) {
    this.signature = signature
    this.names = Object.keys(signature.params ?? {})
    this.forms = Object.values(signature.params ?? {})
  }

  arguments(given: unknown[], after: WriteBacks): unknown[] {
    const forms = this.forms
    const signature = this.signature
    const args: unknown[] = []
    const outer = collectWriteBacks(after)
    try {
      for (let i = 0; i < forms.length; i++) {
        args.push(forms[i].toGo(signature.variadic && i === forms.length - 1 ? given.slice(i) : given[i]))
      }
    } catch (e) {
      throw explain(e, `${signature.name}: ${this.names[args.length]}`)
    } finally {
      collectWriteBacks(outer)
    }
    return args
  }

  call(run: Function, self: unknown, given: unknown[]): unknown {
    const after: WriteBacks = []
    if (this.signature.enter === undefined) return this.run(run, self, this.arguments(given, after), after)
    return new Promise((resolve) => resolve(this.run(run, self, this.arguments(given, after), after)))
  }

  run(run: Function, self: unknown, args: unknown[], after: WriteBacks): unknown {
    const fail = (caught: unknown): never => {
      const error = escaped(caught)
      for (const writeBack of after) writeBack()
      throw error
    }
    const { enter } = this.signature
    if (enter !== undefined) return enter(() => run.apply(self, args)).then((result) => this.finish(result, after), fail)
    let result: unknown
    try {
      result = run.apply(self, args)
    } catch (e) {
      fail(e)
    }
    return this.finish(result, after)
  }

  private finish(result: any, after: WriteBacks): unknown {
    for (const writeBack of after) writeBack()
    const { results = [], error } = this.signature
    if (error !== undefined) {
      const failure = results.length === 0 ? result : result[results.length]
      if (failure !== null) throw error.toJS(failure)
      if (results.length === 1) result = result[0]
    }
    if (results.length <= 1) return results[0]?.toJS(result)
    return results.map((form, i) => form.toJS(result[i]))
  }
}

export type Call = (...given: unknown[]) => any

export function exported(describe: () => Export): Call {
  const prepared = lazily(() => {
    const spec = describe()
    return { spec, caller: new Caller(spec) }
  })
  return (...given) => {
    const { spec, caller } = prepared()
    spec.ready?.()
    return caller.call(spec.run, undefined, given)
  }
}

/** A generic function: it runs the first instance that the arguments fit. */
export function overloaded(describe: () => Export[]): Call {
  const prepared = lazily(() => describe().map((spec) => ({ spec, caller: new Caller(spec) })))
  return (...given) => {
    let firstError: unknown
    for (const { spec, caller } of prepared()) {
      spec.ready?.()
      const after: WriteBacks = []
      let args: unknown[]
      try {
        args = caller.arguments(given, after)
      } catch (e) {
        firstError ??= e
        continue
      }
      return caller.run(spec.run, undefined, args, after)
    }
    throw firstError
  }
}

/** Reads a variable as a module loads. One that cannot be read must not stop that. */
export function snapshot(read: Call): any {
  try {
    return read()
  } catch {
    return undefined
  }
}
