// usage: node utils/web/pack.ts BUILD_DIR
//
// Makes BUILD_DIR/dist, the web/ folder of the browser adapter, from an Emscripten build. The library's bundles hold
// the files that the compiler itself reads when it loads every standard package.

import { createHash } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import { pathToFileURL } from "node:url"
import { gzipSync } from "node:zlib"
import { type Asset, bundleOf, type Manifest, packBundle } from "../../npm/compiler/src/browser/assets.ts"
import { Instance } from "../../npm/compiler/src/browser/instance.ts"
import type { Pass } from "../../npm/compiler/src/browser/types.ts"
import { formatDiagnostic } from "../../npm/compiler/src/diagnostics.ts"

const build = path.resolve(process.argv[2]!)
const share = path.join(build, "share/goscript")
const dist = path.join(build, "dist")
const glueFile = path.join(build, "bin/goscript-web.mjs")
const wasm = fs.readFileSync(path.join(build, "bin/goscript-web.wasm"))

/** By path from `share`. */
const files = new Map<string, Uint8Array>()
const listed = new Set<string>()

function read(file: string): Uint8Array | undefined {
  if (!file.startsWith(`${share}/`) || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined
  const name = path.relative(share, file)
  if (!files.has(name)) files.set(name, fs.readFileSync(file))
  return files.get(name)
}

function list(folder: string): string[] | undefined {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined
  if (folder.startsWith(`${share}/`)) listed.add(folder)
  return fs.readdirSync(folder, { withFileTypes: true }).map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
}

/** A package with no file for our target gets an error that says so, for which the name of one file is enough. */
function addExcludedPackages(): void {
  for (const folder of listed) {
    const names = fs.readdirSync(folder).filter((name) => name.endsWith(".go"))
    const paths = names.sort().map((name) => path.relative(share, path.join(folder, name)))
    const unread = paths.find((name) => /_(test|windows|linux|darwin|amd64)\.go$/.test(name))
    if (unread && !paths.some((name) => files.has(name))) files.set(unread, new Uint8Array())
  }
}

function addRuntime(): void {
  for (const name of fs.readdirSync(path.join(share, "builtin"), { recursive: true, encoding: "utf8" })) {
    if (!name.startsWith("test/") && !name.endsWith(".test.ts")) read(path.join(share, "builtin", name))
  }
}

function write(stem: string, extension: string, contents: Uint8Array): Asset {
  const file = `${stem}.${createHash("sha256").update(contents).digest("hex").slice(0, 8)}.${extension}`
  fs.writeFileSync(path.join(dist, file), contents)
  return { file, size: contents.length }
}

const writeCompressed = (stem: string, parts: Uint8Array[]) => write(stem, "bin", gzipSync(Buffer.concat(parts), { level: 9 }))

function numberRepeats(passes: Pass[]): Pass[] {
  return passes.map(({ name, summary }, index) => {
    const earlier = passes.slice(0, index).filter((pass) => pass.name === name).length
    return { name: earlier ? `${name}#${earlier + 1}` : name, summary }
  })
}

const instance = await Instance.create((await import(pathToFileURL(glueFile).href)).default, new WebAssembly.Module(wasm))
const described = instance.compile(
  { action: "describe", pkg: ["std"], folder: "/", libraryFolder: share },
  { read, list },
)
if (!described.ok) throw new Error(described.diagnostics.map(formatDiagnostic).join("\n"))
addExcludedPackages()
addRuntime()

fs.rmSync(dist, { recursive: true, force: true })
fs.mkdirSync(path.join(dist, "library"), { recursive: true })
const manifest: Manifest = {
  glue: write("glue", "js", fs.readFileSync(glueFile)).file,
  wasm: writeCompressed("compiler", [wasm]),
  passes: numberRepeats(described.passes!),
  bundles: {},
}
const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1))
for (const [name, members] of Map.groupBy(sorted, ([file]) => bundleOf(path.dirname(file)))) {
  if (!name) continue
  const asset = writeCompressed(`library/${name.replace("@", "").replaceAll("/", "-")}`, packBundle(members))
  manifest.bundles[name] = { ...asset, imports: described.imports![name]?.sort() ?? [] }
}
fs.copyFileSync(path.join(share, "go/LICENSE"), path.join(dist, "LICENSE-go.txt"))
fs.copyFileSync(path.join(build, "llvm/LICENSE.TXT"), path.join(dist, "LICENSE-llvm.txt"))
// This is for Node. The glue cannot end in .mjs, which some hosts serve with the wrong type.
fs.writeFileSync(path.join(dist, "package.json"), '{ "type": "module" }\n')
fs.writeFileSync(path.join(dist, "manifest.json"), JSON.stringify(manifest))
