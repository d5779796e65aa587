// The page's side of the compiler's worker.

import type { SourceFile } from "../program/program.ts"
import type { CallMessage, Calls, Files, ReplyMessage } from "./messages.ts"

const stuckAfter = 5000

export function toFiles(files: SourceFile[]): Files {
  return Object.fromEntries(files.map(({ name, text }) => [name, text]))
}

/** Turns a source map's name for one of the user's files into the editor's. */
export function userPath(source: string): string {
  return decodeURIComponent(source).replace(/^\/app\//, "")
}

export class CompilerClient {
  onProgress = (_loaded: number, _total: number) => {}
  private worker: Worker | undefined
  private lastId = 0
  private readonly waiting = new Map<number, { resolve(result: any): void; reject(error: Error): void }>()

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): ReturnType<Calls[Name]> {
    const message: CallMessage = { id: ++this.lastId, name, args, baseUrl: new URL("web/", document.baseURI).href }
    this.worker ??= this.startWorker()
    this.worker.postMessage(message)
    return new Promise((resolve, reject) => this.waiting.set(message.id, { resolve, reject })) as ReturnType<
      Calls[Name]
    >
  }

  /** Work in the worker cannot be interrupted, so one that does not answer soon is replaced. */
  replaceIfStuck(): void {
    const timer = setTimeout(() => this.discardWorker("The compiler was stopped."), stuckAfter)
    const cancel = () => clearTimeout(timer)
    this.call("ping").then(cancel, cancel)
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })
    worker.onerror = (event) => this.discardWorker(event.message || "The compiler could not be loaded.")
    worker.onmessage = ({ data }: MessageEvent<ReplyMessage>) => {
      if ("loaded" in data) return this.onProgress(data.loaded, data.total)
      const caller = this.waiting.get(data.id)
      this.waiting.delete(data.id)
      if ("error" in data) caller?.reject(new Error(data.error))
      else caller?.resolve(data.result)
    }
    return worker
  }

  private discardWorker(reason: string): void {
    this.worker?.terminate()
    this.worker = undefined
    for (const { reject } of this.waiting.values()) reject(new Error(reason))
    this.waiting.clear()
  }
}
