// What unwinds a goroutine: panics, Goexit and the end of the program.

import { exitProcess, trace, wallMilliseconds, writeStderr } from "./host.ts"

/** The Go functions in package runtime that make and describe error values. */
export interface Hooks {
  newRuntimeError(text: string): any
  newPlainError(text: string): any
  newTypeAssertionError(text: string): any
  newPanicNilError(): any
  describePanic(value: any): any
}

export const hooks: Partial<Hooks> = {}

export function setHooks(functions: Partial<Hooks>): void {
  Object.assign(hooks, functions)
}

// A stack trace costs tens of microseconds. So once a program has panicked many
// times in a row, it earns each further trace by this many milliseconds.
const traceInterval = 2
const mostTraces = 64
const traceDepth = 64
let tracesLeft = 0
let lastEarned = 0

function mayTrace(): boolean {
  if (tracesLeft === 0) {
    const now = wallMilliseconds()
    tracesLeft = Math.min(Math.floor(Math.abs(now - lastEarned) / traceInterval), mostTraces)
    if (tracesLeft === 0) return false
    lastEarned = now
  }
  tracesLeft--
  return true
}

/** A panic in progress. */
export class Panic {
  /** For a run-time error, what its Error method returns. */
  declare readonly text: string | null
  declare recovered: boolean
  /** The panic whose deferred call raised this one. */
  declare earlier: Panic | null
  /** The Goexit that goes on if this panic is recovered. */
  declare interrupted: Goexit | null
  declare trace: Error | null
  declare private argument: any
  declare private build: (() => any) | null

  constructor(argument: any, text: string | null, build: (() => any) | null) {
    this.argument = argument
    this.text = text
    this.build = build
    this.recovered = false
    this.earlier = null
    this.interrupted = null
    this.trace = mayTrace() ? trace(traceDepth) : null
  }

  /** What `recover` returns. A run-time error becomes a Go value only here. */
  get value(): any {
    if (this.build !== null) {
      const built = this.build()
      this.argument = built === undefined ? this.text : built
      this.build = null
    }
    return this.argument
  }
}

/** Thrown by runtime.Goexit. */
export class Goexit {}

/** Thrown to end the program where the host cannot exit. */
export class Exit {
  declare readonly code: number

  constructor(code: number) {
    this.code = code
  }
}

export function panic(value: any): Panic {
  if (value !== null) return new Panic(value, null, null)
  return new Panic(null, "panic called with nil argument", () => hooks.newPanicNilError?.())
}

export function runtimeError(text: string): Panic {
  return new Panic(null, "runtime error: " + text, () => hooks.newRuntimeError?.(text))
}

export function plainError(text: string): Panic {
  return new Panic(null, text, () => hooks.newPlainError?.(text))
}

/** The result of an indirect call that `//goscript:sync` keeps from waiting. */
export function expectSync<T>(result: T | Promise<T>): T {
  if (!(result instanceof Promise)) return result
  // Nothing waits for the abandoned call, so its failure must not end the process.
  result.catch(() => {})
  throw plainError("a call that //goscript:sync keeps sync reached an async function")
}

export function typeAssertionError(text: string): Panic {
  return new Panic(null, text, () => hooks.newTypeAssertionError?.(text))
}

export function nilError(): Panic {
  return runtimeError("invalid memory address or nil pointer dereference")
}

export function notNil<T>(value: T | null): T {
  if (value === null) throw nilError()
  return value
}

export function recover(current: Panic | undefined): any {
  if (current === undefined || current.recovered) return null
  current.recovered = true
  return current.value
}

/** Whether the program is ending, so that deferred calls do not run. */
let exiting = false

export function isExiting(): boolean {
  return exiting
}

/** For a library, whose caller survives a stack overflow. */
export function resumeAfterOverflow(): void {
  exiting = false
}

export function exitProgram(code: number): never {
  exiting = true
  exitProcess(code)
  throw new Exit(code)
}

export function fatal(text: string): never {
  writeStderr(`fatal error: ${text}\n`)
  exitProgram(2)
}

export function fatalDeadlock(waiter: string): never {
  return fatal(`all goroutines are asleep - deadlock!\n\n${waiter}`)
}

export function isStackOverflow(thrown: unknown): boolean {
  // No regular expression: compiling one needs more stack than may be left.
  if (!(thrown instanceof Error)) return false
  return thrown.message.startsWith("Maximum call stack") || thrown.message === "too much recursion"
}

function isOutOfMemory(thrown: unknown): boolean {
  return thrown instanceof RangeError && /maximum size|string length|allocation failed/.test(thrown.message)
}

/** Turns a caught exception into what it means in Go. */
export function unwind(thrown: unknown): unknown {
  if (thrown instanceof Panic) return thrown
  if (thrown instanceof Exit || isStackOverflow(thrown) || isOutOfMemory(thrown)) {
    exiting = true
  } else if (thrown instanceof TypeError && isNilAccess(thrown.message)) {
    const error = nilError()
    error.trace = thrown
    return error
  }
  return thrown
}

function isNilAccess(message: string): boolean {
  return message.includes("null") || message.includes("not a function")
}
