// The interface of @goscript/compiler/browser. See docs/npm.md.

import type { Command, Request, Response } from "../debug-protocol.ts"
import type { Diagnostic as NativeDiagnostic } from "../diagnostics.ts"

/** A folder, by relative paths with forward slashes: Go files, and any `go.mod`, `vendor/` or embedded files. */
export type Files = Record<string, string | Uint8Array>

export interface LoadOptions {
  /** The URL of a copy of the package's folder `build/npm/web/`. The default is that folder itself. */
  baseUrl?: string | URL
  /** Called as downloads arrive, with the bytes received and expected. `total` grows when a program needs more. */
  onProgress?: (loaded: number, total: number) => void
}

export interface SourceOptions {
  /** Folders, import paths, patterns or Go files, as on the command line. The default is `.`. */
  pkg?: string | string[]
  /** Build tags to add. */
  tags?: string[]
  /** Folders of overrides among the files, as for `--gs-path`. */
  gsPath?: string[]
  /** Import paths that the program must not depend on. */
  packageBlocklist?: string[]
  /** Functions, as `IMPORT_PATH.Name`, whose packages load at the first call. */
  deferredFunctions?: string[]
  /** False runs only the required passes, as `-O0` does. */
  optimize?: boolean
}

export interface CompileOptions extends SourceOptions {
  /**
   * `ts`, the default, and `js` give the folder that `goscript compile` writes. `script` gives what `goscript run`
   * runs: the whole program in `main.mjs`, which imports only `./@goscript/builtin/index.js`.
   */
  emit?: "ts" | "js" | "script"
  /** Import the runtime from the package `@goscript/builtin`. */
  disableEmitBuiltin?: boolean
  /**
   * False has source maps name the files as `/app/PATH`, in place of their import paths and text. As with
   * `goscript run`, that is the default for `script`.
   */
  trimpath?: boolean
}

export interface ListingOptions extends SourceOptions {
  /** Also list the standard library's declarations. */
  library?: boolean
}

export interface IROptions extends ListingOptions {
  /** The `name` of one of `Compiler.passes`. Without one, the GSIR is as Lower made it. */
  after?: string
}

/** The token that a diagnostic points at. It is empty at the end of a line. */
export interface Range {
  /** A key of `Files`. Unlike the diagnostic's `file`, it ignores `//line` directives. */
  file: string
  /** Indices into the file's text as a JavaScript string. */
  from: number
  to: number
}

/** As the native compiler's, but `file` is a key of `Files`, or for the standard library a path in `/goscript/`. */
export interface Diagnostic extends NativeDiagnostic {
  /** Present if the place is in one of the given files. */
  range?: Range
  notes?: Diagnostic[]
}

export interface Result {
  /** Whether there was no error. */
  ok: boolean
  diagnostics: Diagnostic[]
}

export interface CompileResult extends Result {
  /** The output folder, with a source map `X.map` beside each generated `X`. It is empty after an error. */
  files: Record<string, string>
}

export interface GoLine {
  /** As in a diagnostic. */
  file: string
  /** Counted from 1. */
  line: number
}

export interface Listing extends Result {
  /** Empty after an error. */
  text: string
  /** For each line of `text`, the Go line that it came from, if any. */
  origins: (GoLine | null)[]
}

export interface Pass {
  /** A pass that runs again is named `NAME#2` the second time. */
  name: string
  summary: string
}

/** A program in the virtual machine, in a WebAssembly instance of its own. */
export interface Session {
  /** Sends one request of debug-protocol.ts, and returns the reply. A crash throws, and ends the session. */
  request<C extends Command>(message: Request<C> & { command: C }): Response<C>
  /** Releases the instance's memory. */
  close(): void
}

export interface SessionResult extends Result {
  /** Present if `ok`. */
  session?: Session
}

/**
 * The compiler runs on the calling thread, so call it from a worker. Errors in Go code are in the results, and so is
 * a crash or a stack overflow, after which the next call gets a fresh instance. A promise is rejected only if an
 * option is wrong or a download fails; the call can then be repeated.
 */
export interface Compiler {
  /** The passes that prepare GSIR for TypeScript, in order. */
  readonly passes: readonly Pass[]
  /** Reports errors, as `goscript check` does. */
  check(files: Files, options?: SourceOptions): Promise<Result>
  compile(files: Files, options?: CompileOptions): Promise<CompileResult>
  gsir(files: Files, options?: IROptions): Promise<Listing>
  /** The listing of `--emit=bytecode`. */
  bytecode(files: Files, options?: ListingOptions): Promise<Listing>
  /** The text of `--report-async`. */
  asyncReport(files: Files, options?: SourceOptions): Promise<Listing>
  /** Compiles a `main` package for the virtual machine. */
  startSession(files: Files, options?: SourceOptions): Promise<SessionResult>
}
