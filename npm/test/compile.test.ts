import assert from "node:assert/strict"
import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import readline from "node:readline"
import { test } from "node:test"
import { compile, formatDiagnostic } from "../compiler/src/index.ts"
import { attempt, command, project, run, write } from "./support.ts"

const program = (body: string) => `package main\n\nfunc main() {\n\t${body}\n}\n`

test("compile writes a package and says what it read", async (t) => {
  const dir = project(t, { "calc/calc.go": "package calc\nfunc Double(n int) int { return 2 * n }\n" })
  const result = await compile({ pkg: "./calc", dir, output: path.join(dir, "out"), emit: "js" })
  const entry = path.join(dir, "out/@goscript/m/calc/index.js")
  assert.equal(result.ok, true)
  assert.deepEqual(result.diagnostics, [])
  assert.deepEqual(result.packages, [{ importPath: "m/calc", name: "calc", folder: path.join(dir, "calc"), entry }])
  assert.ok(result.inputs.files.includes(path.join(dir, "calc/calc.go")))
  assert.ok(result.inputs.files.includes(path.join(dir, "go.mod")))
  assert.ok(result.inputs.folders.includes(path.join(dir, "calc")))
  assert.equal((await import(entry)).Double(21), 42)
})

test("errors in Go come back as data, and nothing is written", async (t) => {
  const dir = project(t, { "main.go": "package main\nvar a int\nvar a int\nfunc main() {}\n" })
  const { ok, diagnostics } = await compile({ pkg: ".", dir, output: path.join(dir, "out") })
  const file = path.join(dir, "main.go")
  assert.equal(ok, false)
  assert.equal(diagnostics.length, 1)
  assert.partialDeepStrictEqual(diagnostics[0], { severity: "error", file, line: 3, column: 5, notes: [{ file, line: 2 }] })
  assert.match(formatDiagnostic(diagnostics[0]), /main\.go:3:5: error: .*\n.*main\.go:2:5: note: /)
  assert.equal(fs.existsSync(path.join(dir, "out")), false)
})

test("options reach the compiler as text", async (t) => {
  const dir = project(t, {
    "main.go": 'package main\nimport _ "errors"\nfunc main() { println(word) }\n',
    "word.go": '//go:build loud\npackage main\nconst word = "HI"\n',
  })
  const options = { pkg: ".", dir, output: path.join(dir, "$(out) 'x'"), tags: ["loud"] }
  assert.equal(run(dir, "node", (await compile(options)).packages[0].entry), "HI\n")
  assert.match((await compile({ ...options, packageBlocklist: ["errors"] })).diagnostics[0].message, /errors is in/)
  assert.equal((await compile({ ...options, pkg: "--watch" })).ok, false)
})

test("wrong options reject the promise", async (t) => {
  const dir = project(t, {})
  await assert.rejects(compile({ pkg: [] }), TypeError)
  await assert.rejects(compile({ pkg: ".", dir: path.join(dir, "none") }), { code: "ENOENT" })
  await assert.rejects(compile({ pkg: ".", dir, gsPath: [path.join(dir, "none")] }), /invalid --gs-path/)
  await assert.rejects(compile({ pkg: ".", dir, executable: path.join(dir, "none") }), { code: "ENOENT" })
  await assert.rejects(compile({ pkg: ".", dir, signal: AbortSignal.abort() }), { name: "AbortError" })
})

test("the bin passes on arguments and the exit status", (t) => {
  const dir = project(t, { "main.go": 'package main\nimport "os"\nfunc main() { println(os.Args[1]); os.Exit(7) }\n' })
  assert.deepEqual(attempt(dir, command, "run", ".", "a b"), { status: 7, output: "a b\n" })
})

test("output without the runtime uses @goscript/builtin", async (t) => {
  const dir = project(t, { "main.go": program('m := map[string]int{"a": 1}; println(m["a"])') })
  for (const emit of ["js", "ts"] as const) {
    const { packages } = await compile({ pkg: ".", dir, output: path.join(dir, emit), emit, disableEmitBuiltin: true })
    assert.equal(fs.existsSync(path.join(dir, emit, "@goscript/builtin")), false)
    assert.equal(run(dir, "node", packages[0].entry), "1\n")
  }
  run(dir, "tsc", ..."--strict --noEmit --target es2024 --module nodenext --skipLibCheck --allowImportingTsExtensions ts/main.mts".split(" "))
})

test("--watch follows edits, errors, new files and embedded files", async (t) => {
  const dir = project(t, { "main.go": program('println("one")'), "out/.keep": "" })
  const watcher = spawn(command, ["compile", "--watch", "--emit=js", "-o", "out"], { cwd: dir })
  t.after(() => watcher.kill())
  const lines = readline.createInterface(watcher.stderr)[Symbol.asyncIterator]()
  /** Each file arrives whole, so that one edit is one compile. */
  async function after(files: Record<string, string>): Promise<string> {
    write(path.join(dir, "out"), files)
    for (const name of Object.keys(files)) fs.renameSync(path.join(dir, "out", name), path.join(dir, name))
    let log = ""
    while (!log.includes("watching for changes")) {
      const { value, done } = await lines.next()
      assert.ok(!done, log)
      log += `${value}\n`
    }
    return log.includes("failed") ? log : run(dir, "node", "out/main.mjs")
  }

  assert.equal(await after({}), "one\n")
  assert.match(await after({ "main.go": program("println(word)") }), /main\.go:4:10: error: .*word/)
  assert.equal(run(dir, "node", "out/main.mjs"), "one\n")
  const word = 'package main\nimport _ "embed"\n//go:embed word.txt\nvar word string\n'
  assert.match(await after({ "word.go": word }), /matches no files/)
  assert.equal(await after({ "word.txt": "two" }), "two\n")
  assert.equal(await after({ "word.txt": "six" }), "six\n")
  watcher.kill()
  assert.deepEqual(await once(watcher, "exit"), [null, "SIGTERM"])
})
