// Installs the tarballs of './dev package' outside the checkout, and follows docs/npm.md with only Node on PATH.

import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { test } from "node:test"
import { bin, checkout, emptyFolder, readFolder, run, write } from "./support.ts"

const dist = path.join(process.env.GOSCRIPT_BUILD_DIR ?? path.join(checkout, "build"), "dist")
const tarballs = (ending: string) =>
  fs
    .readdirSync(dist)
    .filter((name) => name.endsWith(ending))
    .map((name) => path.join(dist, name))

function exampleWith(text: string): string {
  const page = fs.readFileSync(path.join(checkout, "docs/npm.md"), "utf8")
  const found = [...page.matchAll(/^```ts\n(.*?)^```/gms)].find(([, code]) => code.includes(text))
  assert.ok(found, text)
  return found[1]
}

const parser = 'package parser\n\nimport "strings"\n\nfunc Parse(s string) []string { return strings.Fields(s) }\n'

test("the tarballs work on their own", async (t) => {
  const root = emptyFolder(t)
  write(root, {
    "package.json": '{ "type": "module" }',
    "go/go.mod": "module m\ngo 1.26\n",
    "go/main.go": 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Println("hello") }\n',
    "go/parser/parser.go": parser,
    "go/main.ts": `${exampleWith("parser.go")}console.log(Parse("a b").join())\n`,
    "go/vite.config.ts": exampleWith("plugins"),
    "build.ts": exampleWith("formatDiagnostic"),
    "browser.ts": exampleWith("compiler/browser"),
    "use.ts": 'import { Parse } from "./generated/@goscript/m/parser/index.ts"\nconsole.log(Parse("c d").join())\n',
  })
  fs.mkdirSync(path.join(root, "path"))
  fs.symlinkSync(process.execPath, path.join(root, "path/node"))
  const alone = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: root, env: { PATH: path.join(root, "path") }, encoding: "utf8" })
  run(root, "npm", "install", "--offline", "--ignore-scripts", "--no-audit", "-D", ...tarballs(".tgz"))

  await t.test("the command", () => {
    assert.equal(alone("node_modules/.bin/goscript", "run", "./go"), "hello\n")
    assert.match(alone("node_modules/.bin/goscript", "list", "--deps", "std"), /^fmt\t.*node_modules\/@goscript\/compiler\//m)
  })

  await t.test("the runtime's package", () => {
    alone("node_modules/.bin/goscript", "compile", "./go", "--disable-emit-builtin", "--emit=js")
    assert.equal(alone("node", "output/main.mjs"), "hello\n")
  })

  await t.test("the Node API", () => {
    alone("node", "build.ts")
    assert.equal(alone("node", "use.ts"), "c,d\n")
  })

  await t.test("the Vite plugin", () => {
    fs.symlinkSync(path.join(checkout, "npm/node_modules/vite"), path.join(root, "node_modules/vite"))
    alone(bin("vite"), "build", "go", "--ssr", "main.ts")
    assert.equal(alone("node", "go/dist/main.js"), "a,b\n")
  })

  await t.test("the browser adapter", () => {
    assert.match(alone("node", "browser.ts"), /^main\.go:2:15: error: undefined name 'hello'\n$/)
  })

  await t.test("WebAssembly stands in for a binary of another system", () => {
    const generated = path.join(root, "generated")
    const expected = readFolder(generated)
    fs.rmSync(generated, { recursive: true })
    write(root, { "node_modules/@goscript/compiler/build/npm/bin/goscript": "\xcf\xfa\xed\xfe\0" })
    alone("node", "build.ts")
    assert.deepEqual(readFolder(generated), expected)
    assert.throws(() => alone("node_modules/.bin/goscript", "run", "./go"), /WebAssembly build .* cannot start programs/)
  })

  await t.test("the folder", () => {
    const [tarball] = tarballs(".tar.gz")
    run(root, "tar", "xf", tarball)
    assert.equal(alone(`${path.basename(tarball, ".tar.gz")}/bin/goscript`, "run", "./go"), "hello\n")
  })
})
