// Builds the page. GOSCRIPT_WEB names the compiler's WebAssembly build, and GOSCRIPT_SITE the folder to write.

import { createHash } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import { build, defineConfig, type Plugin, type Rolldown } from "vite"

const root = import.meta.dirname
const webFolder = path.resolve(process.env.GOSCRIPT_WEB ?? path.join(root, "../build/web/dist"))
const siteFolder = path.resolve(process.env.GOSCRIPT_SITE ?? path.join(root, "../build/playground"))

async function bundleAsText(entry: string): Promise<string> {
  const lib = { entry, formats: ["iife" as const], name: "script" }
  const built = await build({ configFile: false, publicDir: false, logLevel: "warn", build: { lib, write: false } })
  return (built as Rolldown.RolldownOutput[])[0].output[0].code
}

/** The sandbox can fetch nothing, so it is given its scripts as text. */
function scriptImports(): Plugin {
  return {
    name: "script-imports",
    enforce: "pre",
    async load(id) {
      if (!id.endsWith("?script")) return
      return `export default ${JSON.stringify(await bundleAsText(id.slice(0, -"?script".length)))}`
    },
  }
}

/** The sandbox inherits this policy on top of its own, so this one must allow its script and its blobs. */
function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    apply: "build",
    async transformIndexHtml() {
      const frameScript = await bundleAsText(path.join(root, "src/run/sandbox-frame.ts"))
      const hash = createHash("sha256").update(frameScript).digest("base64")
      const content = [
        "default-src 'self'",
        `script-src 'self' 'wasm-unsafe-eval' 'sha256-${hash}' blob:`,
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data:",
        "base-uri 'none'",
      ].join("; ")
      return [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content }, injectTo: "head-prepend" }]
    },
  }
}

/** Puts the compiler at web/. */
function compilerFiles(): Plugin {
  return {
    name: "compiler-files",
    buildStart() {
      if (!fs.existsSync(webFolder)) this.error(`${webFolder} is missing. "./dev playground" builds it.`)
    },
    configureServer({ middlewares }) {
      middlewares.use((request, _response, next) => {
        request.url = request.url?.replace(/^\/web\//, () => `/@fs${webFolder}/`)
        next()
      })
    },
    writeBundle() {
      fs.cpSync(webFolder, path.join(siteFolder, "web"), { recursive: true, dereference: true })
    },
  }
}

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [scriptImports(), contentSecurityPolicy(), compilerFiles()],
  worker: { format: "es" },
  server: { fs: { allow: [root, path.join(root, "../npm/compiler/src"), webFolder] } },
  build: {
    outDir: siteFolder,
    // Vite empties the folder, so it must be ours: an earlier site, known by its copy of the compiler.
    emptyOutDir: fs.existsSync(path.join(siteFolder, "web/manifest.json")),
    target: ["chrome123", "firefox128", "safari17.5"],
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 700,
  },
})
