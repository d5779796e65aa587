// The examples. Each is a folder of ../../examples, which `catalog.json` lists.

import catalog from "../../examples/catalog.json"
import { type Program, toRunSettings } from "./program.ts"

export interface Example extends Program {
  id: string
  summary: string
}

const sources = import.meta.glob<string>("../../examples/*/**/*.{go,mod}", {
  query: "?raw",
  import: "default",
  eager: true,
})

export const examples: Example[] = catalog.map((entry) => {
  const folder = `../../examples/${entry.id}/`
  const files = Object.entries(sources)
    .filter(([path]) => path.startsWith(folder))
    .map(([path, text]) => ({ name: path.slice(folder.length), text }))
    .sort((a, b) => Number(b.name === "main.go") - Number(a.name === "main.go"))
  return { ...entry, files, run: toRunSettings(entry.run) }
})

export const emptyProgram: Program = {
  title: "Untitled",
  files: [{ name: "main.go", text: "package main\n\nfunc main() {\n}\n" }],
}
