// The deferred calls of one function.

import { Goexit, isExiting, notNil, Panic, recover, unwind } from "./panic.ts"
import { callForPanic } from "./stack.ts"

type Deferred = (($panic?: Panic) => unknown) | null

/** What goes on unwinding when a deferred call throws. `before` is what already was, if anything. */
export function supersede(before: unknown, caught: unknown): unknown {
  const thrown = unwind(caught)
  // Go cannot recover an exception of JavaScript's, so it cannot replace one.
  if (before instanceof Error && !isExiting()) return before
  if (thrown instanceof Panic && thrown !== before) {
    if (before instanceof Goexit) {
      thrown.interrupted = before
    } else if (before instanceof Panic) {
      let oldest = thrown
      while (oldest.earlier !== null) oldest = oldest.earlier
      oldest.earlier = before
      thrown.interrupted ??= before.interrupted
    }
  }
  return thrown
}

export class Defers {
  // Most functions defer one call, which needs no array.
  declare private last: Deferred | undefined
  declare private earlier: Deferred[] | null
  declare private failed: boolean
  declare private thrown: unknown

  constructor() {
    this.last = undefined
    this.earlier = null
    this.failed = false
    this.thrown = null
  }

  push(call: Deferred): void {
    if (this.last !== undefined) (this.earlier ??= []).push(this.last)
    this.last = call
  }

  pushCall<A extends unknown[]>(fn: ((...args: A) => unknown) | null, ...args: NoInfer<A>): void {
    this.push(($panic) => (fn as Function)(...args, $panic))
  }

  pushMethod(receiver: any, key: string, ...args: unknown[]): void {
    notNil(receiver)
    this.push(($panic) => receiver[key](...args, $panic))
  }

  /** `defer recover()` acts for the function itself, unless that is panicking. */
  pushRecover(outer: Panic | undefined): void {
    this.push((own) => own ?? recover(outer))
  }

  /** Records an exception from the function's body or from a deferred call. */
  fail(caught: unknown): void {
    this.thrown = supersede(this.thrown, caught)
    this.failed = true
  }

  run(): void {
    for (let call; (call = this.pop()) !== undefined; ) {
      try {
        this.invoke(call)
        this.dropRecovered()
      } catch (caught) {
        this.fail(caught)
      }
    }
    if (this.failed) throw this.thrown
  }

  async runAsync(): Promise<void> {
    for (let call; (call = this.pop()) !== undefined; ) {
      try {
        const result = this.invoke(call)
        if (result instanceof Promise) await result
        this.dropRecovered()
      } catch (caught) {
        this.fail(caught)
      }
    }
    if (this.failed) throw this.thrown
  }

  private invoke(call: Deferred): unknown {
    const panic = this.panic()
    return panic === undefined ? call!() : callForPanic(notNil(call), panic)
  }

  private pop(): Deferred | undefined {
    if (this.failed && isExiting()) return undefined
    const call = this.last
    this.last = this.earlier?.pop()
    return call
  }

  private panic(): Panic | undefined {
    return this.failed && this.thrown instanceof Panic ? this.thrown : undefined
  }

  private dropRecovered(): void {
    const current = this.panic()
    if (current === undefined || !current.recovered) return
    this.thrown = current.interrupted
    this.failed = current.interrupted !== null
  }
}
