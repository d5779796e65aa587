// The report of an exception that nothing recovered.

import { writeStderr } from "./host.ts"
import { typeOf, valueOf } from "./interface.ts"
import { Exit, exitProgram, fatal, hooks, isStackOverflow, Panic, unwind } from "./panic.ts"
import { showComplex, showFloat, showPointer } from "./print.ts"
import { goroutineId } from "./scheduler.ts"
import { goStack, panicStack } from "./stack.ts"
import { fromJSString } from "./string.ts"
import { Kind, stringType } from "./type.ts"
import { typeText } from "./type-text.ts"

/** Ends the program, unless the exception is a panic. */
function expectPanic(caught: unknown): Panic {
  const thrown = unwind(caught)
  if (thrown instanceof Exit) throw thrown
  if (isStackOverflow(thrown)) {
    writeStderr("runtime: goroutine stack exceeds the limit of the JavaScript stack\n")
    fatal("stack overflow")
  }
  if (!(thrown instanceof Panic)) {
    fatal(fromJSString(String(thrown)) + "\n" + goStack(thrown))
  }
  return thrown
}

function chainOf(last: Panic | null): Panic[] {
  const chain: Panic[] = []
  for (; last !== null; last = last.earlier) chain.unshift(last)
  return chain
}

function report(thrown: Panic, lines: string[]): never {
  writeStderr(`${lines.join("\t")}\ngoroutine ${goroutineId()} [running]:\n${panicStack(thrown)}`)
  exitProgram(2)
}

/** Does for `crash` in a program that calls neither `panic` nor `recover`. */
export function crashOnRuntimeError(caught: unknown): never {
  const thrown = expectPanic(caught)
  const lines = chainOf(thrown).map((p) => `panic: ${p.text}\n`)
  report(thrown, lines)
}

/** Prints the exception as Go would, and exits with status 2. */
export async function crash(caught: unknown): Promise<never> {
  const thrown = expectPanic(caught)
  const chain = chainOf(thrown)
  const lines: string[] = []
  for (let i = 0; i < chain.length; i++) {
    const first = chain[i]
    while (i + 1 < chain.length && chain[i + 1].value === first.value) i++
    let shown: any = first.text
    try {
      shown ??= hooks.describePanic?.(first.value) ?? first.value
      // Only an Error or String method that suspends lets other code run.
      if (shown instanceof Promise) shown = await shown
    } catch (second) {
      failedToDescribe(unwind(second))
    }
    const note = !first.recovered ? "" : chain[i] === first ? " [recovered]" : " [recovered, repanicked]"
    lines.push(`panic: ${showPanicValue(shown)}${note}\n`)
  }
  report(thrown, lines)
}

function failedToDescribe(thrown: unknown): never {
  if (!(thrown instanceof Panic)) throw thrown
  const value = thrown.value
  const detail = typeOf(value) === stringType() ? value : "type " + typeText(typeOf(value)!)
  fatal("panic while printing panic value: " + detail)
}

function showPanicValue(boxed: any): string {
  const type = typeOf(boxed)!
  const value = valueOf(boxed)
  const name = type.pkg === "" ? "" : type.name
  const wrap = (text: string) => (name === "" ? text : `${name}(${text})`)
  switch (type.kind) {
    case Kind.String: {
      const text = `${value}`.replaceAll("\n", "\n\t")
      return name === "" ? text : `${name}("${text}")`
    }
    case Kind.Float32:
    case Kind.Float64:
      return wrap(showFloat(value, type.kind === Kind.Float32 ? 32 : 64))
    case Kind.Complex64:
    case Kind.Complex128:
      return name + showComplex(value, type.kind === Kind.Complex64 ? 64 : 128)
    default:
      return type.kind <= Kind.Uintptr ? wrap(String(value)) : `(${typeText(type)}) ${showPointer(boxed)}`
  }
}
