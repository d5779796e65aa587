// One WebAssembly instance of the compiler, and the requests that tools/web serves.

import type { Diagnostic, GoLine, Pass, SourceOptions } from "./types.ts"

/** What the compiler reads, by absolute and normalised paths. */
export interface FileSystem {
  read(path: string): Uint8Array | undefined
  /** The names in a folder, with a slash after those of folders. */
  list(path: string): Iterable<string> | undefined
}

export interface Request extends SourceOptions {
  action: "describe" | "check" | "compile" | "gsir" | "bytecode" | "asyncReport" | "startSession"
  pkg: string[]
  folder: string
  libraryFolder: string
  emit?: string
  disableEmitBuiltin?: boolean
  trimpath?: boolean
  library?: boolean
  /** How many passes to run before GSIR is listed. */
  passCount?: number
}

/** A byte offset in a file, not counting a byte order mark. */
export interface Place {
  file: string
  offset: number
}

export interface Reply {
  ok: boolean
  diagnostics: Diagnostic[]
  /** One for each diagnostic, followed by those of its notes. */
  places: (Place | null)[]
  files: Record<string, string>
  text?: string
  origins?: (GoLine | null)[]
  imports?: Record<string, string[]>
  passes?: Pass[]
}

interface Exports {
  _goscriptCompile(): void
  _goscriptDebug(): void
}

/** The default export of Emscripten's module. */
export type Glue = (settings: object) => Promise<Exports>

/** The instance has stopped halfway, and cannot be used again. */
export class Crash extends Error {
  readonly code: "err_stack_overflow" | "err_out_of_memory" | "err_crash"

  constructor(cause: unknown, log: string) {
    const reason = log || String(cause)
    // V8 and JavaScriptCore throw a RangeError, and Firefox an InternalError.
    const overflow = /call stack|too much recursion/i.test(String(cause))
    const outOfMemory = /out of memory|bad_alloc/i.test(reason)
    super(
      overflow
        ? "the code is nested too deeply for this JavaScript engine's stack; the native compiler has a larger one"
        : outOfMemory
          ? "the program needs more memory than WebAssembly has here"
          : `internal error in GoScript's WebAssembly build: ${reason}`,
      { cause },
    )
    this.code = overflow ? "err_stack_overflow" : outOfMemory ? "err_out_of_memory" : "err_crash"
  }
}

const encoder = new TextEncoder()
const decoder = new TextDecoder("utf-8", { ignoreBOM: true })

/** Answers tools/web/imports.js during one call. */
class Host {
  request = ""
  fileSystem: FileSystem | undefined
  reply = ""
  files: [path: string, text: string][] = []

  ask(question: number, path: Uint8Array): Uint8Array | undefined {
    if (question === 0) return encoder.encode(this.request)
    if (question === 1) return this.fileSystem?.read(decoder.decode(path))
    const names = this.fileSystem?.list(decoder.decode(path))
    return names && encoder.encode([...names, ""].join("\0"))
  }

  give(name: Uint8Array, data: Uint8Array): void {
    if (name.length === 0) this.reply = decoder.decode(data)
    else this.files.push([decoder.decode(name), decoder.decode(data)])
  }
}

export class Instance {
  #exports: Exports | undefined
  #host = new Host()
  #log: string[] = []

  static async create(glue: Glue, module: WebAssembly.Module): Promise<Instance> {
    const instance = new Instance()
    instance.#exports = await new Promise((resolve, reject) => {
      glue({
        host: instance.#host,
        printErr: (line: string) => instance.#log.push(line),
        instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) {
          WebAssembly.instantiate(module, imports).then(receive).catch(reject)
        },
      }).then(resolve, reject)
    })
    return instance
  }

  get usable(): boolean {
    return this.#exports !== undefined
  }

  close(): void {
    this.#exports = undefined
  }

  compile(request: Request, fileSystem: FileSystem): Reply {
    const reply = this.#call("_goscriptCompile", request, fileSystem)
    return { ...reply, files: Object.fromEntries(this.#host.files.splice(0)) }
  }

  /** Passes a message to the session that an earlier request started. */
  debug(message: object): any {
    return this.#call("_goscriptDebug", message)
  }

  #call(name: keyof Exports, request: object, fileSystem?: FileSystem): any {
    if (!this.#exports) throw new Error("the session has ended")
    Object.assign(this.#host, { request: JSON.stringify(request), fileSystem })
    this.#log.length = 0
    try {
      this.#exports[name]()
    } catch (error) {
      this.close()
      throw new Crash(error, this.#log.join("; "))
    }
    return JSON.parse(this.#host.reply)
  }
}
