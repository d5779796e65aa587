// @goscript/compiler/browser, against the native compiler. The playground's tests run it in Chromium.

import assert from "node:assert/strict"
import { once } from "node:events"
import fs from "node:fs"
import http from "node:http"
import type { AddressInfo } from "node:net"
import path from "node:path"
import { test } from "node:test"
import { pathToFileURL } from "node:url"
import { type Compiler, compile, type Diagnostic, type Files, loadCompiler } from "../compiler/src/browser/index.ts"
import { findExecutable } from "../compiler/src/executable.ts"
import { attempt, checkout, needsBrowser, openPage, project, readFolder, run, write } from "./support.ts"

const web = process.env.GOSCRIPT_WEB ?? path.join(checkout, "build/web/dist")
const baseUrl = pathToFileURL(web)
const compiler = await loadCompiler({ baseUrl })
const native = findExecutable()

const program = (body: string, imports = '"fmt"') => ({
  "main.go": `package main\n\nimport ${imports}\n\nfunc main() {\n${body}\n}\n`,
})
const hello = program('\tfmt.Println("hello", []int{1})')
const pipeline = program('\tc := make(chan int)\n\tgo func() { c <- 6 * 7 }()\n\tfmt.Println(<-c, "é")')

const modular = {
  "go.mod": "module example.com/cafe\n\ngo 1.21\n",
  "main.go": '\ufeffpackage main\r\nimport ("fmt"; "example.com/cafe/lib")\r\nfunc main() { fmt.Println(lib.Text, lib.Mode) }',
  "lib/lib.go": 'package lib\nimport _ "embed"\n//go:embed "naïve text.txt"\nvar Text string\nfunc Twice(n int) int { return 2 * n }\n',
  "lib/naïve text.txt": "\ufeff日本語\0\n",
  "lib/on.go": '//go:build on\npackage lib\nconst Mode = "on"\n',
  "lib/off.go": '//go:build !on\npackage lib\nconst Mode = "off"\n',
  "gs/strings/upper.go": 'package strings\nfunc ToUpper(s string) string { return s + "!" }\n',
}
const wide = program(
  '\tfmt.Println(json.Valid(nil), regexp.MustCompile("a+"), big.NewInt(1), sha256.Sum256(nil), time.Now(), 1e300/3)\n' +
    '\tfmt.Println(http.Get(""))',
  '("crypto/sha256"; "encoding/json"; "fmt"; "math/big"; "net/http"; "regexp"; "time")',
)

const comparisons: [string, Record<string, string>, Parameters<Compiler["compile"]>[1], string[]][] = [
  ["hello", hello, {}, ["."]],
  ["goroutines, -O0", pipeline, { optimize: false }, ["-O0", "."]],
  ["a module", modular, { tags: ["on"], emit: "js" }, ["--tags=on", "--emit=js", "."]],
  ["a library", modular, { pkg: "./lib", disableEmitBuiltin: true }, ["--disable-emit-builtin", "./lib"]],
  ["overrides", modular, { pkg: "strings", gsPath: ["gs"] }, ["--gs-path=gs", "strings"]],
  ["much of the library", wide, { tags: ["timetzdata"], emit: "js" }, ["--tags=timetzdata", "--emit=js", "."]],
]
for (const [name, files, options, flags] of comparisons) {
  test(`the output is the native compiler's: ${name}`, async (t) => {
    const root = project(t, files)
    const output = path.join(project(t, {}), "out")
    run(root, native, "compile", "--output", output, ...flags)
    const { "@goscript/manifest.txt": _, ...expected } = readFolder(output)
    const result = await compiler.compile({ "go.mod": fs.readFileSync(path.join(root, "go.mod")), ...files }, options)
    assert.ok(result.ok)
    assert.deepEqual(Object.keys(result.files).sort(), Object.keys(expected).sort())
    for (const [file, text] of Object.entries(expected)) assert.equal(result.files[file], text, file)
  })
}

test("diagnostics are the native compiler's, with ranges", async (t) => {
  const withoutRange = ({ range, notes, ...rest }: Diagnostic): Diagnostic => ({
    ...rest,
    ...(notes && { notes: notes.map(withoutRange) }),
  })
  const cases: [string, string[]][] = [
    ['\ufeffpackage main\r\nfunc main() { print("é😀", größe) }', ["größe"]],
    ["package main\nvar a int\n//line other.go:70\nvar a = 1.5e+3 << 0.5\nfunc main() {}", ["a", "a", "0.5"]],
    ['package main\nimport ("no/such"; "internal/syscall/windows"; "runtime/cgo/x")', []],
    ['package main\nimport "log/syslog"\nimport "crypto/internal/boring/syso"\nfunc main() {}', []],
    ["package main\nfunc main() {", [""]],
  ]
  for (const [text, tokens] of cases) {
    const files = { "go.mod": "module m\ngo 1.26\n", "main.go": text }
    const { ok, diagnostics } = await compiler.check(files)
    const expected = attempt(project(t, files), native, "check", "--diagnostics-format=json", ".")
    assert.equal(ok, false)
    assert.deepEqual(diagnostics.map(withoutRange), JSON.parse(expected.output))
    const marked = diagnostics.flatMap((each) => [each, ...(each.notes ?? [])])
    if (tokens.length) assert.deepEqual(marked.map(({ range }) => text.slice(range!.from, range!.to)), tokens)
  }
})

test("a script runs", async (t) => {
  const { files } = await compile(pipeline, { baseUrl, emit: "script" })
  const root = project(t, {})
  write(root, files)
  assert.equal(run(root, process.execPath, "main.mjs"), "42 é\n")
  const library = await compiler.compile({ "a.go": "package a" }, { emit: "script" })
  assert.deepEqual([library.files, library.diagnostics[0]?.code], [{}, "err_not_a_program"])
})

test("listings are the native compiler's, and lead back to Go", async (t) => {
  const root = project(t, pipeline)
  const files = { "go.mod": "module m\ngo 1.26\n", ...pipeline }
  const flags = (...more: string[]) => run(root, native, "compile", ".", ...more)
  const whole = await compiler.gsir(files, { after: "async-color", library: true })
  assert.equal(`// After async-color\n${whole.text}`, flags("--print-ir-after=async-color", "--output=out"))
  assert.equal((await compiler.bytecode(files, { library: true })).text, flags("--emit=bytecode", "--trimpath=false"))

  const last = compiler.passes.at(-1)!.name
  for (const [listing, receive] of [
    [await compiler.gsir(files), /\(chan\.recv/],
    [await compiler.gsir(files, { after: last }), /\(await/],
    [await compiler.bytecode(files), /recv/],
    [await compiler.asyncReport(files), /^main\.main: channel operation/],
  ] as const) {
    const lines = listing.text.split("\n")
    assert.equal(listing.origins.length, lines.length)
    const origins = listing.origins.filter((_, index) => receive.test(lines[index]!))
    assert.deepEqual(origins.at(-1), { file: "main.go", line: 8 }, listing.text)
    assert.ok(lines.length < 100, "the library is left out")
  }
  assert.equal(new Set(compiler.passes.map(({ name }) => name)).size, compiler.passes.length)
})

test("sessions run side by side", async () => {
  const { session: first } = await compiler.startSession(pipeline)
  const { session: second } = await compiler.startSession(program("\t<-make(chan int)", "()"))
  const [ended, stuck] = [first!, second!].map((session) => {
    session.request({ command: "start" })
    const status = session.request({ command: "forward", motion: "continue" })
    assert.ok(!("error" in status))
    return status
  })
  assert.equal(ended!.output.map(({ text }) => text).join(""), "42 é\n")
  assert.equal(stuck!.report?.kind, "deadlock")
  first!.close()
  assert.throws(() => first!.request({ command: "globals" }), /has ended/)
  assert.ok("variables" in second!.request({ command: "globals" }))
  assert.equal((await compiler.startSession(program("\tundefined()"))).session, undefined)
})

test("a stack overflow is an error, and the next call works", async () => {
  const deep = program(`\tx := 1\n\tprintln(x${" + x".repeat(19_000)})`, "()")
  const [overflowed, next] = await Promise.all([compiler.compile(deep), compiler.compile(hello)])
  assert.deepEqual([overflowed.ok, overflowed.diagnostics[0]?.code], [false, "err_stack_overflow"])
  assert.ok(next.ok)
})

test("wrong options are refused", async () => {
  const refusals: [Files, object, RegExp][] = [
    [{ "../a.go": "" }, {}, /not a relative path/],
    [{ "/a.go": "" }, {}, /not a relative path/],
    [{ a: "", "a/b.go": "" }, {}, /both a file and a folder/],
    [{ "a.go": 1 as never }, {}, /string or a Uint8Array/],
    [hello, { emit: "c" }, /emit must be/],
    [hello, { tags: "on" }, /tags must be an array/],
    [hello, { pkg: [] }, /at least one package/],
    [hello, { gsPath: ["gs"] }, /not a folder/],
  ]
  for (const [files, options, message] of refusals) await assert.rejects(compiler.compile(files, options), message)
  await assert.rejects(compiler.gsir(hello, { after: "nothing" }), /no pass nothing/)
  assert.equal((await compiler.compile({})).ok, false)
})

test("the first fmt program downloads at most 2.7 MB", async (t) => {
  let progress = [0, 0]
  const fresh = await loadCompiler({ baseUrl, onProgress: (...counts) => (progress = counts) })
  assert.ok((await fresh.compile(hello)).ok)
  assert.equal(progress[0], progress[1])
  // These two are counted without compression.
  const manifest = fs.readFileSync(path.join(web, "manifest.json"), "utf8")
  const size = progress[0]! + manifest.length + fs.statSync(path.join(web, JSON.parse(manifest).glue)).size
  t.diagnostic(`${size} bytes`)
  assert.ok(size > 500_000 && size <= 2_700_000, `${size} bytes`)
})

test("in Chromium, packages load on demand, and a failed download can be tried again", needsBrowser, async (t) => {
  const requested: string[] = []
  let refuse = true
  const server = http.createServer(({ url = "" }, response) => {
    requested.push(url)
    const [, folder, name] = /^\/sub\/(build\/npm\/web|npm\/compiler\/dist)\/([\w/.-]+)$/.exec(url) ?? []
    if (!name) return response.writeHead(200, { "Content-Type": "text/html" }).end()
    if (refuse && name.startsWith("library/regexp.")) return response.writeHead(503).end()
    response.setHeader("Content-Type", name.endsWith(".js") ? "text/javascript" : "application/octet-stream")
    response.end(fs.readFileSync(path.join(folder.endsWith("web") ? web : path.join(checkout, folder), name)))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  t.after(() => server.close().closeAllConnections())
  const page = await openPage(t, `http://127.0.0.1:${(server.address() as AddressInfo).port}/sub/`)
  const compileInPage = (files: Files) =>
    page.evaluate(`import("./npm/compiler/dist/browser/index.js").then((m) => m.compile(${JSON.stringify(files)}))`)

  assert.deepEqual(await compileInPage(hello), await compiler.compile(hello))
  assert.ok(!requested.some((url) => url.includes("regexp")))
  const matcher = program('\tprintln(regexp.QuoteMeta("a"))', '"regexp"')
  await assert.rejects(compileInPage(matcher), /cannot load .*regexp.*: status 503/)
  refuse = false
  assert.deepEqual(await compileInPage(matcher), await compiler.compile(matcher))
  assert.equal(requested.filter((url) => url.includes("library/fmt.")).length, 1)
})
