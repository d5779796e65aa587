// Compiles a program to JavaScript and runs it in the sandbox.

import { type CompilerClient, userPath } from "../compiler/client.ts"
import type { Files, Result } from "../compiler/messages.ts"
import { duration } from "../ui/format.ts"
import type { OutputView } from "../views/output-view.ts"
import { runInSandbox } from "./sandbox.ts"

export class TypeScriptRun {
  onCompiled = (_result: Result) => {}
  /** `isLive` may have changed. */
  onChange = () => {}
  private readonly compiler: CompilerClient
  private readonly output: OutputView
  private current: AbortController | undefined

  constructor(compiler: CompilerClient, output: OutputView) {
    this.compiler = compiler
    this.output = output
  }

  isLive(): boolean {
    return this.current !== undefined
  }

  async start(files: Files): Promise<void> {
    this.stop()
    this.current = new AbortController()
    const { signal } = this.current
    this.onChange()
    try {
      await this.run(files, signal)
    } catch (error) {
      if (!signal.aborted) this.output.fail(error)
    }
    if (!signal.aborted) this.stop()
  }

  stop(): void {
    this.current?.abort()
    this.current = undefined
    this.onChange()
  }

  private async run(files: Files, signal: AbortSignal): Promise<void> {
    const { output } = this
    output.replace()
    output.setStatus("Compiling", "busy")
    const result = await this.compiler.call("compile", files, { emit: "script", trimpath: false })
    signal.throwIfAborted()
    this.onCompiled(result)
    if (!result.ok) return
    const { "main.mjs": main, "main.mjs.map": mapText, "@goscript/builtin/index.js": runtime } = result.files
    if (main === undefined) throw new Error("Only a program with package main can run.")
    const map = JSON.parse(mapText)
    const sourceMap = JSON.stringify({ ...map, sources: map.sources.map(userPath) })
    output.setStatus("Running as TypeScript", "busy")
    const began = performance.now()
    const exitCode = await runInSandbox({ main, sourceMap, runtime }, (tail) => output.append(tail), signal)
    output.setExit(exitCode, `as TypeScript, in ${duration(performance.now() - began)}`)
  }
}
