// @goscript/compiler/browser. See docs/npm.md.

import { loadCompiler } from "./compiler.ts"
import type { CompileOptions, CompileResult, Compiler, Files } from "./types.ts"

export type * as debug from "../debug-protocol.ts"
export { formatDiagnostic } from "../diagnostics.ts"
export type * from "./types.ts"
export { loadCompiler }

const loaded = new Map<string, Promise<Compiler>>()

/** Compiles with a compiler that the first call loads, and later calls share. */
export async function compile(
  files: Files,
  { baseUrl, ...options }: CompileOptions & { baseUrl?: string | URL } = {},
): Promise<CompileResult> {
  const key = String(baseUrl)
  let compiler = loaded.get(key)
  if (!compiler) {
    loaded.set(key, (compiler = loadCompiler({ baseUrl })))
    compiler.catch(() => loaded.delete(key))
  }
  return (await compiler).compile(files, options)
}
