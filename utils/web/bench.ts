// usage: node utils/web/bench.ts WEB_FOLDER [RUNS]; "./dev bench web" supplies the folder and the native compiler.
//
// Measures what a program downloads through the browser adapter, and how long it takes to compile again.

import { execFileSync } from "node:child_process"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { pathToFileURL } from "node:url"
import { gzipSync } from "node:zlib"
import { loadCompiler } from "../../npm/compiler/src/browser/index.ts"

const web = path.resolve(process.argv[2]!)
const runs = Number(process.argv[3] ?? 10)

const programs = {
  hello: 'import "fmt"\n\nfunc main() { fmt.Println("hello") }',
  "fmt with reflection": 'import "fmt"\n\nfunc main() { fmt.Printf("%+v\\n", []struct{ A int }{{1}}) }',
  "encoding/json": 'import (\n"encoding/json"\n"os"\n)\n\nfunc main() { json.NewEncoder(os.Stdout).Encode(os.Args) }',
}

async function time(action: () => unknown): Promise<number> {
  const start = performance.now()
  await action()
  return performance.now() - start
}

async function median(action: () => unknown): Promise<number> {
  const times: number[] = []
  while (times.length < runs) times.push(await time(action))
  return times.sort((a, b) => a - b)[runs >> 1]!
}

const manifest = fs.readFileSync(path.join(web, "manifest.json"), "utf8")
const plainSize = gzipSync(manifest).length + gzipSync(fs.readFileSync(path.join(web, JSON.parse(manifest).glue))).length

console.log("| Program | Download KB | First ms | Again ms | Native ms | × native |\n|---|--:|--:|--:|--:|--:|")
for (const [name, body] of Object.entries(programs)) {
  const source = `package main\n\n${body}\n`
  let downloaded = 0
  const compiler = await loadCompiler({ baseUrl: pathToFileURL(web), onProgress: (loaded) => (downloaded = loaded) })
  const compile = async () => {
    if (!(await compiler.compile({ "main.go": source })).ok) throw new Error(`${name} does not compile`)
  }
  const first = await time(compile)
  const again = await median(compile)

  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "goscript-bench"))
  fs.writeFileSync(path.join(cwd, "main.go"), source)
  const native = await median(() => execFileSync("goscript", ["compile", "."], { cwd }))
  fs.rmSync(cwd, { recursive: true })

  const cells = [(downloaded + plainSize) / 1000, first, again, native].map(Math.round)
  console.log(`| ${name} | ${cells.join(" | ")} | ${(again / native).toFixed(1)} |`)
}
