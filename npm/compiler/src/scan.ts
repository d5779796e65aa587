// Finds a project's imports of Go files before the bundler does, since one program needs them all at once.

import fs from "node:fs/promises"
import path from "node:path"

const sourceName = /\.([cm]?[jt]sx?|html|vue|svelte|astro|mdx)$/
const commentLines = /^\s*(\/\/.*|\/\*[\s\S]*?\*\/)/gm
const goImport = /\b(?:from|import)\s*\(?\s*(["'`])([^"'`\r\n]+\.go)\1/g

export interface GoImport {
  specifier: string
  importer: string
}

/** Searches the sources in `folder`, less `node_modules`, hidden folders and those in `skipped`. */
export async function scanImports(folder: string, skipped: string[]): Promise<GoImport[]> {
  const found: GoImport[] = []
  // What cannot be read here cannot be bundled either, and the bundler will say so.
  for (const entry of await fs.readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const file = path.join(folder, entry.name)
    if (entry.name.startsWith(".") || entry.name === "node_modules" || skipped.includes(file)) continue
    if (entry.isDirectory()) {
      found.push(...(await scanImports(file, skipped)))
    } else if (sourceName.test(entry.name)) {
      const source = await fs.readFile(file, "utf8").catch(() => "")
      if (!source.includes(".go")) continue
      for (const match of source.replace(commentLines, "").matchAll(goImport)) {
        found.push({ specifier: match[2], importer: file })
      }
    }
  }
  return found
}
