// Checks the options of each call, and runs it on an instance.

import { builtinBundle } from "./assets.ts"
import { Downloads } from "./downloads.ts"
import { FileTree } from "./file-tree.ts"
import { Crash, Instance, type Reply, type Request } from "./instance.ts"
import { Library } from "./library.ts"
import { addRanges, reportOrigins } from "./ranges.ts"
import type { Compiler, Files, Listing, LoadOptions, Pass, SourceOptions } from "./types.ts"

type Action = Omit<Request, keyof SourceOptions | "folder" | "libraryFolder">

const folder = "/app"
const libraryFolder = "/goscript"

function strings(option: string, values: unknown = []): string[] {
  if (Array.isArray(values) && values.every((value) => typeof value === "string" && value !== "")) return values
  throw new TypeError(`${option} must be an array of strings that are not empty`)
}

function sourceFields(options: SourceOptions, tree: FileTree) {
  const pkg = strings("pkg", [options.pkg ?? "."].flat())
  if (pkg.length === 0) throw new TypeError("pkg must name at least one package")
  const gsPath = strings("gsPath", options.gsPath).map((path) => {
    const absolute = `${folder}/${path.replace(/^\.\/|\/$/g, "")}`
    if (!tree.list(absolute)) throw new TypeError(`gsPath names ${path}, which is not a folder among the files`)
    return absolute
  })
  return {
    pkg,
    gsPath,
    tags: strings("tags", options.tags),
    packageBlocklist: strings("packageBlocklist", options.packageBlocklist),
    deferredFunctions: strings("deferredFunctions", options.deferredFunctions),
    optimize: options.optimize,
  }
}

/** Holds one instance, and replaces it after a crash. */
class Runner {
  #create: () => Promise<Instance>
  #library: Library
  instance: Instance | undefined

  constructor(create: () => Promise<Instance>, library: Library) {
    this.#create = create
    this.#library = library
  }

  async run(files: Files, options: SourceOptions, action: Action): Promise<Reply> {
    const tree = FileTree.of(files, folder)
    const request = { ...action, ...sourceFields(options, tree), folder, libraryFolder }

    const missing = new Set(action.action === "compile" && !action.disableEmitBuiltin ? [builtinBundle] : [])
    let reply: Reply
    do {
      await this.#library.fetch(missing)
      missing.clear()
      if (!this.instance?.usable) this.instance = await this.#create()
      try {
        reply = this.instance.compile(request, this.#library.mountBeside(tree, missing))
      } catch (error) {
        if (!(error instanceof Crash)) throw error
        const { code, message } = error
        reply = { ok: false, diagnostics: [{ severity: "error", code, message }], places: [], files: {} }
      }
    } while (missing.size > 0)
    addRanges(reply.diagnostics, reply.places, (file) => tree.read(`${folder}/${file}`))
    return reply
  }
}

function asListing({ ok, diagnostics, text = "", origins = reportOrigins(text) }: Reply): Listing {
  return { ok, diagnostics, text, origins }
}

function countPasses(passes: Pass[], after: string | undefined): number {
  const count = passes.findIndex(({ name }) => name === after) + 1
  if (count === 0 && after !== undefined) throw new TypeError(`there is no pass ${after}`)
  return count
}

/** Downloads the compiler. Standard packages follow when a program imports them. */
export async function loadCompiler(loadOptions: LoadOptions = {}): Promise<Compiler> {
  const downloads = new Downloads(loadOptions)
  const { glue: glueFile, wasm, passes, bundles } = await downloads.manifest()
  const library = new Library(libraryFolder, bundles, downloads)
  const [glue, module] = await Promise.all([
    downloads.module(glueFile),
    downloads.asset(wasm, (stream) =>
      WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } })),
    ),
    library.fetch(["runtime"]),
  ])
  const newRunner = () => new Runner(() => Instance.create(glue.default, module), library)
  const shared = newRunner()

  return {
    passes,
    async check(files, options = {}) {
      const { ok, diagnostics } = await shared.run(files, options, { action: "check" })
      return { ok, diagnostics }
    },
    async compile(sources, options = {}) {
      const { emit = "ts", disableEmitBuiltin, trimpath } = options
      if (!["ts", "js", "script"].includes(emit)) throw new TypeError('emit must be "ts", "js" or "script"')
      const action: Action = { action: "compile", emit, disableEmitBuiltin, trimpath }
      const { ok, diagnostics, files } = await shared.run(sources, options, action)
      return { ok, diagnostics, files }
    },
    async gsir(files, options = {}) {
      const passCount = countPasses(passes, options.after)
      return asListing(await shared.run(files, options, { action: "gsir", passCount, library: options.library }))
    },
    async bytecode(files, options = {}) {
      return asListing(await shared.run(files, options, { action: "bytecode", library: options.library }))
    },
    async asyncReport(files, options = {}) {
      return asListing(await shared.run(files, options, { action: "asyncReport" }))
    },
    async startSession(files, options = {}) {
      const runner = newRunner()
      const { ok, diagnostics } = await runner.run(files, options, { action: "startSession" })
      if (!ok) return { ok, diagnostics }
      const instance = runner.instance!
      return { ok, diagnostics, session: { request: (message) => instance.debug(message), close: () => instance.close() } }
    },
  }
}
