// What every host provides: clocks, the event loop, standard error and exit.
// Node's modules are looked up at run time, so a bundler sees no import of them.

import type { NodeFS, NodeProcess } from "./node-types.ts"

interface HostGlobals {
  process?: NodeProcess
  /** What a page may provide in place of a process. */
  goscriptHost?: {
    args?: string[]
    write?(fd: number, bytes: Uint8Array): void
    exit?(code: number): void
    /** The text of the source map of a file that a stack trace names. */
    sourceMap?(file: string): string | undefined
  }
  Bun?: { gc(now: boolean): void }
  performance: { now(): number }
  console: { log(line: string): void; error(line: string): void }
  crypto: { getRandomValues(bytes: Uint8Array): unknown }
  setTimeout(callback: () => void, milliseconds: number): unknown
  clearTimeout(handle: unknown): void
  setImmediate?(callback: () => void): unknown
  MessageChannel: new () => {
    port1: { onmessage: (() => void) | null; close(): void }
    port2: { postMessage(message: null): void }
  }
  TextDecoder: new () => { decode(bytes: Uint8Array, options: { stream: boolean }): string }
}

export const host = globalThis as unknown as HostGlobals

let fileSystem: NodeFS | undefined

/** The process, on Node, Bun and Deno. A bundler's stand-in does not count. */
export function nodeProcess(): NodeProcess | undefined {
  return host.process?.versions?.node === undefined ? undefined : host.process
}

export function nodeFS(): NodeFS | undefined {
  return (fileSystem ??= nodeProcess()?.getBuiltinModule?.("node:fs") as NodeFS | undefined)
}

/** Calls `then` once the host's files can be reached. Before 20.16, Node needs an import. */
export function loadHost(then: () => void): void {
  if (nodeProcess() === undefined || nodeFS() !== undefined) return then()
  const name = ["node", "fs"].join(":")
  import(/* webpackIgnore: true */ /* @vite-ignore */ name).then((fs) => {
    fileSystem = fs
    then()
  })
}

let firstSecond: number | undefined

/** The monotonic clock. It is never 0. */
export function nanoseconds(): number {
  // Node takes milliseconds to load `performance`.
  const process = nodeProcess()
  if (process === undefined) return Math.floor(host.performance.now() * 1e6) + 1
  const time = process.hrtime()
  return (time[0] - (firstSecond ??= time[0])) * 1e9 + time[1] + 1
}

export function wallMilliseconds(): number {
  return Date.now()
}

export function callLater(callback: () => void, milliseconds: number): unknown {
  return host.setTimeout(callback, Math.min(Math.ceil(milliseconds), 2 ** 31 - 1))
}

export function cancelCall(handle: unknown): void {
  host.clearTimeout(handle)
}

/** Calls back after one turn of the event loop, without the delay of `setTimeout`. */
export function callNextTurn(callback: () => void): void {
  if (host.setImmediate !== undefined) {
    host.setImmediate(callback)
    return
  }
  const { port1, port2 } = new host.MessageChannel()
  port1.onmessage = () => {
    port1.close()
    callback()
  }
  port2.postMessage(null)
}

/** Calls back if the process is about to end for lack of work. */
export function onEventLoopEmpty(callback: () => void): void {
  nodeProcess()?.off("beforeExit", callback).once("beforeExit", callback)
}

/** A trace of the caller that has up to `depth` frames. */
export function trace(depth: number): Error {
  const settings = Error as { stackTraceLimit?: number }
  const limit = settings.stackTraceLimit
  settings.stackTraceLimit = depth
  const error = new Error()
  settings.stackTraceLimit = limit
  return error
}

/** Retries a read or write while its descriptor, being non-blocking, is not ready. */
export function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer()
    } catch (e) {
      if ((e as { code?: string }).code !== "EAGAIN") throw e
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
    }
  }
}

/** Gathers output into lines, for a host that has only a console. */
class ConsoleStream {
  private readonly decoder = new host.TextDecoder()
  private pending = ""
  private readonly method: "log" | "error"

  constructor(method: "log" | "error") {
    this.method = method
  }

  write(bytes: Uint8Array): void {
    const text = this.decoder.decode(bytes, { stream: true })
    const end = text.lastIndexOf("\n")
    if (end >= 0) {
      host.console[this.method](this.pending + text.slice(0, end))
      this.pending = ""
    }
    this.pending += text.slice(end + 1)
  }

  flush(): void {
    if (this.pending !== "") host.console[this.method](this.pending)
    this.pending = ""
  }
}

const consoleStreams: (ConsoleStream | undefined)[] = []

/** Writes all of `bytes` to standard output (1) or standard error (2). */
export function writeStandard(fd: number, bytes: Uint8Array): void {
  const fs = nodeFS()
  if (fs === undefined) {
    if (host.goscriptHost?.write !== undefined) return host.goscriptHost.write(fd, bytes.slice())
    const stream = (consoleStreams[fd] ??= new ConsoleStream(fd === 1 ? "log" : "error"))
    return stream.write(bytes)
  }
  for (let done = 0; done < bytes.length; ) {
    done += whenReady(() => fs.writeSync(fd, bytes, done, bytes.length - done, null))
  }
}

export function writeText(fd: number, text: string): void {
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  writeStandard(fd, bytes)
}

/** Writes a Go string to standard error. As for Go's `print`, a failure is ignored. */
export function writeStderr(text: string): void {
  try {
    writeText(2, text)
  } catch {}
}

/** Ends the process. It returns only on a host that has none. */
export function exitProcess(code: number): void {
  for (const stream of consoleStreams) stream?.flush()
  nodeProcess()?.exit(code)
  host.goscriptHost?.exit?.(code)
}
