// One strictly typed program, with no cast and no `$`, uses a Go library on each engine.

import assert from "node:assert/strict"
import path from "node:path"
import { test } from "node:test"
import { build, preview } from "vite"
import { compile } from "../compiler/src/index.ts"
import { findProgram, localhost, needsBrowser, openPage, project, run } from "./support.ts"

const program = `
import { Add, Encode, GoError, Piped, Shout, Upper, Words } from "./out/@goscript/example.com/mixed/index.ts"

function failure(action: () => unknown): string {
  try {
    action()
  } catch (e) {
    if (e instanceof GoError) return e.message
  }
  return "no error"
}

const words: string[] = Words("pear, fig and apple")
const total: number = Add(() => 2) + Add(() => 4)
const piped: Promise<string> = Piped(42)
const lines: string[] = [
  words.join(" "),
  Encode({ b: [1, "é"], a: true }),
  failure(() => Encode(Infinity)),
  total.toFixed(),
  Upper(Shout("café 世界.")),
  await piped,
]
if (typeof document === "object") document.body.innerHTML = "<pre>" + lines.join("\\n") + "\\n</pre>"
else console.log(lines.join("\\n"))
`

const expected = `and apple fig pear
{"a":true,"b":[1,"é"]} map[a:true b:[1 é]]
json: unsupported value: +Inf
10
CAFÉ 世界!
42
`

test("a strictly typed program uses a library", async (t) => {
  const root = project(t, {
    "main.ts": program,
    "index.html": '<!doctype html><meta charset="utf-8"><script type="module" src="./main.ts"></script>',
  })
  const dir = path.join(import.meta.dirname, "../../test/Library/Inputs/mixed")
  const result = await compile({ pkg: ".", dir, output: path.join(root, "out") })
  assert.deepEqual(result.diagnostics, [])

  await t.test("under tsc --strict", () => {
    assert.doesNotMatch(program, /\$|\bas\b|\bany\b|@ts-/)
    const flags = "--strict --noEmit --target es2022 --module nodenext --allowImportingTsExtensions"
    run(root, "tsc", ...flags.split(" "), "main.ts")
  })

  for (const engine of ["node", "bun", "deno"]) {
    await t.test(`on ${engine}`, { skip: findProgram(engine) ? false : `there is no ${engine} on PATH` }, () => {
      assert.equal(run(root, engine, "main.ts"), expected)
    })
  }

  await t.test("in Chromium", needsBrowser, async (t) => {
    const options = { root, configFile: false, logLevel: "silent" } as const
    await build(options)
    const server = await preview({ ...options, preview: localhost })
    t.after(() => server.close())
    const page = await openPage(t, server.resolvedUrls?.local[0])
    assert.equal(await page.locator("pre").textContent(), expected)
  })
})
