// @goscript/compiler/vite: lets a Vite project import Go files. See docs/npm.md.

import fs from "node:fs"
import path from "node:path"
import type { Plugin, ResolvedConfig, ViteDevServer } from "vite"
import type { BuildOptions, CompileResult } from "./compile.ts"
import { type Diagnostic, formatDiagnostic } from "./diagnostics.ts"
import { Program, readModule } from "./program.ts"
import { scanImports } from "./scan.ts"

export interface PluginOptions extends BuildOptions {
  /** The folder for generated code. The default is `.goscript`. Paths here are from Vite's root. */
  output?: string
  /** Go files that are imported only from outside the root, or from `node_modules`. */
  include?: string[]
}

/** An editor's save, or a checkout, is several events in a row. */
const settleMilliseconds = 30

/** The source line with a caret, as the overlay shows it. */
function codeFrame({ file, line, column = 1 }: Diagnostic): string | undefined {
  if (!file || !line || !fs.existsSync(file)) return undefined
  const text = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "").split(/\r?\n/)[line - 1] ?? ""
  const before = Buffer.from(text).toString("utf8", 0, column - 1)
  return `${line} | ${text}\n${" ".repeat(`${line}`.length)} | ${before.replace(/[^\t]/gu, " ")}^`
}

function toViteError({ diagnostics }: CompileResult) {
  const errors = diagnostics.filter(({ severity }) => severity === "error")
  const { file, line, column = 1 } = errors[0]
  return {
    message: errors.map(formatDiagnostic).join("\n"),
    stack: "",
    plugin: "goscript",
    id: file,
    loc: line ? { file, line, column } : undefined,
    frame: codeFrame(errors[0]),
  }
}

export default function goscript(options: PluginOptions = {}): Plugin {
  let config: ResolvedConfig
  let program: Program
  let server: ViteDevServer | undefined
  let reported: CompileResult | undefined
  let timer: NodeJS.Timeout | undefined

  const isGoFile = (id: string) => id.endsWith(".go") && path.isAbsolute(id) && fs.existsSync(id)
  const isGenerated = (id: string) => id.startsWith(`${program.output}/`)

  async function build(): Promise<CompileResult> {
    const result = await program.result()
    if (result !== reported) {
      reported = result
      for (const each of result.diagnostics) if (each.severity === "warning") config.logger.warn(formatDiagnostic(each))
      // A watched folder is watched with all below it, so only those with Go files are added.
      const { files, folders } = result.inputs
      server?.watcher.add(files.filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile()))
      server?.watcher.add(folders.filter((folder) => files.some((file) => path.dirname(file) === folder)))
    }
    return result
  }

  /** Go's state cannot be swapped in a running page, so each change reloads it. */
  async function reload(environments: ViteDevServer["environments"]): Promise<void> {
    const result = await build()
    if (!result.ok) config.logger.error(toViteError(result).message)
    for (const { moduleGraph, hot } of Object.values(environments)) {
      for (const [id, module] of moduleGraph.idToModuleMap) {
        if (id.endsWith(".go") || isGenerated(id)) moduleGraph.invalidateModule(module)
      }
      hot.send(result.ok ? { type: "full-reload" } : { type: "error", err: toViteError(result) })
    }
  }

  function scheduleReload({ environments }: ViteDevServer): void {
    clearTimeout(timer)
    timer = setTimeout(() => reload(environments).catch((error) => config.logger.error(`${error}`)), settleMilliseconds)
  }

  return {
    name: "goscript",
    enforce: "pre",
    sharedDuringBuild: true,

    configResolved(resolved) {
      config = resolved
      const root = fs.realpathSync(config.root)
      const gsPath = options.gsPath?.map((folder) => path.resolve(root, folder))
      program = new Program(root, path.resolve(root, options.output ?? ".goscript"), { ...options, gsPath })
    },

    configureServer(started) {
      server = started
      started.watcher.on("all", (event, file) => {
        const changesListing = event !== "change" && !file.endsWith(".go.d.ts") && program.inputs.has(path.dirname(file))
        if (isGenerated(`${file}/`) || !(program.inputs.has(file) || changesListing)) return
        program.invalidate()
        scheduleReload(started)
      })
    },

    async buildStart() {
      const files = (options.include ?? []).map((file) => path.resolve(config.root, file))
      const skipped = [program.output, config.publicDir, path.resolve(config.root, config.build.outDir)]
      for (const { specifier, importer } of await scanImports(config.root, skipped)) {
        const resolved = await this.resolve(specifier, importer)
        if (resolved && isGoFile(resolved.id)) files.push(resolved.id)
      }
      program.reset(files)
      // This writes the declarations, before any page is opened.
      await build()
    },

    buildEnd() {
      clearTimeout(timer)
    },

    async load(id) {
      if (isGenerated(id) && /\.m?[jt]s$/.test(id)) {
        await program.result()
        return readModule(id)
      }
      if (!isGoFile(id)) return null
      if (program.add(id)) {
        if (!server) this.error(`${id} is imported from outside the scanned sources; add it to the option 'include'`)
        scheduleReload(server)
      }
      const result = await build()
      if (!server) for (const input of program.inputs) if (fs.existsSync(input)) this.addWatchFile(input)
      if (!result.ok) this.error(toViteError(result))
      const entry = program.link(id, result) ?? this.error(`the folder of ${id} has only test files`)
      return { code: `export * from ${JSON.stringify(entry)}\n`, map: { mappings: "" }, moduleType: "js" }
    },

    hotUpdate({ file }) {
      return isGenerated(file) || (file.endsWith(".go") && program.inputs.has(file)) ? [] : undefined
    },
  }
}
