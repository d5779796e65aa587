// Call stacks in Go's terms, from the host's stack traces and the source maps.

import { trace } from "./host.ts"
import type { Panic } from "./panic.ts"
import type { Slice } from "./slice.ts"
import { goPosition, type Position } from "./source-map.ts"
import { fromJSString } from "./string.ts"
import { unsafeFromAddress } from "./unsafe-address.ts"

/** The most frames that `callers` reads past those that it skips. */
const maxDepth = 200
/** Program counters are this far apart, as Go code subtracts 1 from them. */
const pcSpacing = 16

/** A frame as V8 prints it, or as Firefox and Safari do. */
const framePattern = /^\s+at (?:async )?(?:(.*?) \()?(.+):(\d+):(\d+)\)?$|^(.*?)@(.+):(\d+):(\d+)$/

/** Each line of a trace that has been seen, and its program counter or 0. */
const counters = /*@__PURE__*/ new Map<string, number>()
const frames: Position[] = []

function counterOf(line: string): number {
  let pc = counters.get(line)
  if (pc === undefined) {
    const frame = parseFrame(line)
    pc = frame === null ? 0 : frames.push(frame) * pcSpacing
    counters.set(line, pc)
  }
  return pc
}

/** Gives null for a frame that is not Go code. */
function parseFrame(text: string): Position | null {
  const match = framePattern.exec(text)
  if (match === null) return null
  const [name, file, line, column] = match.slice(match[2] === undefined ? 5 : 1)
  if (/^node:|\/builtin\/[\w-]+\.[jt]s$/.test(file)) return null
  const found = goPosition(file, +line, +column) ?? { function: name || "func", file, line: +line }
  return found.function === "" ? null : { ...found, function: fromJSString(found.function), file: fromJSString(found.file) }
}

function linesOf(error: Error): string[] {
  return (error.stack ?? "").split("\n")
}

function countersOf(lines: string[]): number[] {
  return lines.map(counterOf).filter((pc) => pc !== 0)
}

/** The panic for which a deferred call is on the host's stack. */
let handled: Panic | null = null

/** Makes a deferred call, so that stacks read inside it lead back to the panic. */
export function callForPanic(call: (panic: Panic) => unknown, panic: Panic): unknown {
  const outer = handled
  handled = panic
  try {
    return call(panic)
  } finally {
    handled = outer
  }
}

function currentCounters(depth: number): number[] {
  const lines = linesOf(trace(depth))
  // The host has unwound the frames that Go would still have under a deferred call.
  const deferred = handled?.trace ? lines.findIndex((line) => line.includes(callForPanic.name)) : -1
  if (deferred < 0) return countersOf(lines)
  return [...countersOf(lines.slice(0, deferred)), panicFrame(), ...panicCounters(handled!)]
}

const panicFrame = () => frameCounter("runtime.gopanic", "runtime/panic.go", 1)

/** Where a panic was raised, on top of the frames of those that it followed. */
function panicCounters({ trace, earlier }: Panic): number[] {
  const own = trace === null ? [] : countersOf(linesOf(trace))
  const below = earlier === null ? [] : panicCounters(earlier)
  if (below.length === 0) return own
  // Both have the function that deferred the call, and its callers.
  const shared = new Set(below.map((pc) => frameAt(pc)[0]))
  while (own.length > 1 && shared.has(frameAt(own.at(-1)!)[0])) own.pop()
  return [...own, panicFrame(), ...below]
}

export function callers(skip: number, pcs: Slice<number>): number {
  // Some frames are not Go's, so read more than was asked for.
  const found = currentCounters(2 * (skip + Math.min(pcs.len, maxDepth)) + 8).slice(skip, skip + pcs.len)
  found.forEach((pc, i) => (pcs.array[pcs.offset + i] = pc))
  return found.length
}

export function frameCounter(name: string, file: string, line: number): number {
  const key = `${name}\n${file}:${line}`
  if (!counters.has(key)) counters.set(key, frames.push({ function: name, file, line }) * pcSpacing)
  return counters.get(key)!
}

let functionAt: ((address: number) => { goPosition?: Position } | undefined) | undefined

/** Lets `frameAt` describe a function value, given its address. */
export function withName<F extends object>(fn: F, name: string, file: string, line: number): F {
  // Set here, so that a bundler can drop addresses from other programs.
  functionAt ??= (address) => unsafeFromAddress(address)?.target
  ;(fn as { goPosition?: Position }).goPosition = { function: name, file, line }
  return fn
}

export function frameAt(pc: number): [string, string, number] {
  const frame = frames[Math.ceil(Number(pc) / pcSpacing) - 1] ?? functionAt?.(pc)?.goPosition
  return frame === undefined ? ["", "", 0] : [frame.function, frame.file, frame.line]
}

/** The frames of an error, as Go prints those of a goroutine. */
export function goStack(error: unknown): string {
  return error instanceof Error ? showFrames(countersOf(linesOf(error))) : ""
}

export function panicStack(panic: Panic): string {
  return showFrames(panicCounters(panic))
}

function showFrames(pcs: number[]): string {
  return pcs
    .map(frameAt)
    .map(([name, file, line]) => `${name}(...)\n\t${file}:${line}\n`)
    .join("")
}

/**
 * The stack of a waiting goroutine, which never runs again. It is made to wait
 * on a callback of ours, in which the host's trace lists the async callers.
 */
export function waitingStack(resume: (result: unknown) => void): Promise<string> {
  return new Promise((report) => {
    const inspect = () => {
      report(goStack(trace(maxDepth)))
      return new Promise(() => {})
    }
    resume(Promise.resolve().then().then(inspect))
  })
}
