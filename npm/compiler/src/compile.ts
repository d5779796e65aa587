// Runs `goscript compile`.

import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import { text } from "node:stream/consumers"
import type { Diagnostic } from "./diagnostics.ts"
import { commandFor, findExecutable } from "./executable.ts"

/** What the Vite plugin takes too. */
export interface BuildOptions {
  /** Build tags to add. */
  tags?: string[]
  /** Folders of overrides, as for `--gs-path`. */
  gsPath?: string[]
  /** Import paths that the program must not depend on. */
  packageBlocklist?: string[]
  /** Functions, as `IMPORT_PATH.Name`, whose packages load at the first call. */
  deferredFunctions?: string[]
  /** The native compiler, if it is not to be searched for. */
  executable?: string
}

export interface CompileOptions extends BuildOptions {
  /** Folders, import paths, patterns or Go files. They form one program. */
  pkg: string | string[]
  /** The output folder, from the working directory. The default is `output`. */
  output?: string
  /** The folder that `pkg` is found from. The default is the working directory. */
  dir?: string
  /** TypeScript, the default, or JavaScript with declarations. */
  emit?: "ts" | "js"
  /** Import the runtime from the package `@goscript/builtin`. */
  disableEmitBuiltin?: boolean
  /** False puts the full paths of Go files in source maps, in place of their import paths and text. */
  trimpath?: boolean
  /** Stops the compiler, and rejects the promise. */
  signal?: AbortSignal
}

export interface CompiledPackage {
  importPath: string
  name: string
  /** The folder of its Go files. */
  folder: string
  /** The generated module to import, or for a `main` package, to run. */
  entry: string
}

export interface CompileResult {
  /** Whether there was no error. Otherwise the output folder is as it was. */
  ok: boolean
  diagnostics: Diagnostic[]
  /** The packages that `pkg` named. */
  packages: CompiledPackage[]
  /** What to watch: the files that were read or looked for, and the folders that were listed. */
  inputs: { files: string[]; folders: string[] }
}

/** What `--json` prints. */
interface Summary {
  diagnostics: Diagnostic[]
  packages: Omit<CompiledPackage, "entry">[]
  files: string[]
  folders: string[]
}

function flagsFor(options: CompileOptions): string[] {
  const each = (flag: string, values: string[] = []) => values.map((value) => `--${flag}=${value}`)
  return [
    ...each("package", [options.pkg].flat()),
    ...each("tags", options.tags),
    ...each("gs-path", options.gsPath),
    ...each("package-blocklist", options.packageBlocklist),
    ...each("deferred-function", options.deferredFunctions),
    ...(options.disableEmitBuiltin ? ["--disable-emit-builtin"] : []),
    ...(options.trimpath === false ? ["--trimpath=false"] : []),
  ]
}

function withAbsolutePaths(diagnostic: Diagnostic, dir: string): Diagnostic {
  const { file, notes } = diagnostic
  return {
    ...diagnostic,
    ...(file && { file: path.resolve(dir, file) }),
    ...(notes && { notes: notes.map((note) => withAbsolutePaths(note, dir)) }),
  }
}

/**
 * Compiles Go packages into a folder. Errors in the Go code are in the result;
 * the promise is rejected only if the options are wrong or the compiler cannot run.
 */
export async function compile(options: CompileOptions): Promise<CompileResult> {
  const packages = [options?.pkg].flat()
  if (packages.length === 0 || !packages.every((name) => typeof name === "string" && name !== "")) {
    throw new TypeError("pkg must name at least one package")
  }
  const { emit = "ts", signal } = options
  if (emit !== "ts" && emit !== "js") throw new TypeError('emit must be "ts" or "js"')
  const dir = await fs.promises.realpath(options.dir ?? ".")
  const output = path.resolve(options.output ?? "output")

  const flags = ["--json", `--dir=${dir}`, `--output=${output}`, `--emit=${emit}`, ...flagsFor(options)]
  const compiler = spawn(...commandFor(options.executable ?? findExecutable(), ["compile", ...flags]), {
    stdio: ["ignore", "pipe", "pipe"],
    signal,
  })
  const [[status, killedBy], printed, log] = await Promise.all([
    once(compiler, "close"),
    text(compiler.stdout),
    text(compiler.stderr),
  ])
  if (killedBy || printed === "") throw new Error(log.trim() || `goscript ended with ${killedBy ?? `status ${status}`}`)
  // This is what `go mod download` said.
  process.stderr.write(log)

  const summary: Summary = JSON.parse(printed)
  return {
    ok: status === 0,
    diagnostics: summary.diagnostics.map((diagnostic) => withAbsolutePaths(diagnostic, dir)),
    packages: summary.packages.map((each) => ({
      ...each,
      entry: path.join(output, each.name === "main" ? `main.m${emit}` : `@goscript/${each.importPath}/index.${emit}`),
    })),
    inputs: { files: summary.files, folders: summary.folders },
  }
}
