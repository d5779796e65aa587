import assert from "node:assert/strict"
import fs from "node:fs"
import { SourceMap } from "node:module"
import path from "node:path"
import { test } from "node:test"
import { build, createServer } from "vite"
import { compile } from "../compiler/src/index.ts"
import goscript, { type PluginOptions } from "../compiler/src/vite.ts"
import { attempt, localhost, needsBrowser, openPage, project, run, write } from "./support.ts"

const counter = (step: string) => `package counter

var count int

func Next() int {
	count += ${step}
	return count
}
`

const packages = {
  "counter/counter.go": counter("1"),
  "twice/twice.go": 'package twice\nimport "m/counter"\nfunc Twice() int { counter.Next(); return counter.Next() }\n',
}

/** Bundles main.ts into dist/main.js. */
function bundle(root: string, options?: PluginOptions) {
  return build({
    root,
    logLevel: "silent",
    plugins: [goscript(options)],
    resolve: { alias: { "~": root } },
    build: {
      sourcemap: true,
      modulePreload: false,
      rollupOptions: { input: path.join(root, "main.ts"), output: { entryFileNames: "main.js" } },
    },
  })
}

test("imported packages are one program, with types", async (t) => {
  const root = project(t, {
    ...packages,
    "broken/broken.go": "package broken\nfunc {",
    "main.ts": `import { Next } from "./counter/counter.go"
      import { Twice } from "~/twice/twice.go"
      // import "./broken/broken.go"
      console.log(Next(), Twice(), Next())`,
    "wrong.ts": 'import { Next } from "./counter/counter.go"\nconst text: string = Next()\n',
  })
  await bundle(root)
  assert.equal(run(root, "node", "dist/main.js"), "1 3 4\n")
  const { output } = attempt(root, "tsc", ..."--strict --noEmit --target es2024 --module preserve --skipLibCheck wrong.ts".split(" "))
  assert.match(output, /^wrong\.ts\(2,7\): error TS2322: Type 'number' is not assignable to type 'string'\.\n$/)
})

test("an imported main package runs, and shares its state with the libraries", async (t) => {
  const root = project(t, {
    ...packages,
    "app/app.go": 'package main\nimport "m/twice"\nfunc main() { println(twice.Twice()) }\n',
    "main.ts": 'import "./app/app.go"',
  })
  await bundle(root)
  assert.equal(run(root, "node", "dist/main.js"), "2\n")
  write(root, { "main.ts": 'import "./app/app.go"\nimport { Twice } from "./twice/twice.go"\nTwice()' })
  await bundle(root)
  assert.equal(run(root, "node", "dist/main.js"), "4\n")
})

test("an error in Go fails the build at its place", async (t) => {
  const root = project(t, { "counter/counter.go": counter("nope"), "main.ts": 'import "./counter/counter.go"' })
  await assert.rejects(bundle(root), /counter\.go:6:11: error: .*nope/)
})

test("an import that the scan cannot see needs 'include'", async (t) => {
  const root = project(t, {
    ...packages,
    "main.ts": 'import "./.hidden/use.ts"',
    ".hidden/use.ts": 'import { Next } from "../counter/counter.go"\nconsole.log(Next())',
  })
  await assert.rejects(bundle(root), /add it to the option 'include'/)
  await bundle(root, { include: ["counter/counter.go"] })
  assert.equal(run(root, "node", "dist/main.js"), "1\n")
})

test("a deferred function's package is a chunk of its own", async (t) => {
  const root = project(t, {
    ...packages,
    "counter/counter.go": counter("7919"),
    "main.ts": 'import { Twice } from "./twice/twice.go"\nconsole.log(await Twice())',
  })
  await bundle(root, { deferredFunctions: ["m/counter.Next"] })
  assert.doesNotMatch(fs.readFileSync(path.join(root, "dist/main.js"), "utf8"), /7919/)
  assert.equal(run(root, "node", "dist/main.js"), "15838\n")
})

test("source maps survive Vite and esbuild", async (t) => {
  const root = project(t, {
    "counter/counter.go": counter("7919"),
    "main.ts": 'import { Next } from "./counter/counter.go"\nconsole.log(Next())',
    "plain.ts": 'import { Next } from "./out/@goscript/m/counter/index.ts"\nconsole.log(Next())',
  })
  await bundle(root)
  await compile({ pkg: "./counter", dir: root, output: path.join(root, "out") })
  run(root, "esbuild", "plain.ts", "--bundle", "--minify", "--sourcemap", "--format=esm", "--outdir=dist")

  for (const name of ["dist/main.js", "dist/plain.js"]) {
    const lines = fs.readFileSync(path.join(root, name), "utf8").split("\n")
    const payload = JSON.parse(fs.readFileSync(path.join(root, `${name}.map`), "utf8"))
    const line = lines.findIndex((text) => text.includes("7919"))
    const entry = new SourceMap(payload).findEntry(line, lines[line].indexOf("7919"))
    assert.ok("originalSource" in entry)
    assert.match(entry.originalSource, /\/counter\/counter\.go$/, name)
    assert.equal(entry.originalLine + 1, 6, name)
    assert.equal(payload.sourcesContent[payload.sources.indexOf(entry.originalSource)], counter("7919"), name)
  }
})

test("the dev server reloads on save, and shows errors in the overlay", needsBrowser, async (t) => {
  const root = project(t, {
    ...packages,
    "index.html": '<p></p><script type="module" src="./main.ts"></script>',
    "main.ts": 'import { Twice } from "./twice/twice.go"\ndocument.querySelector("p").append("got " + Twice())',
  })
  const server = await createServer({ root, logLevel: "silent", plugins: [goscript()], server: localhost })
  t.after(() => server.close())
  await server.listen()
  const page = await openPage(t, server.resolvedUrls?.local[0])
  const shows = (text: string) => page.getByText(text, { exact: true }).waitFor()
  await shows("got 2")

  const served = await (await fetch(new URL(".goscript/@goscript/m/counter/counter.gs.js", page.url()))).text()
  const map = JSON.parse(Buffer.from(served.split("base64,").at(-1) ?? "", "base64").toString())
  assert.match(map.sources[0], /counter\/counter\.go$/)
  assert.deepEqual(map.sourcesContent, [counter("1")])

  write(root, { "counter/counter.go": counter("10") })
  await shows("got 20")

  write(root, { "counter/counter.go": counter("step") })
  const overlay = page.locator("vite-error-overlay")
  assert.match(await overlay.locator(".message-body").innerText(), /counter\.go:6:11: error: .*step/)
  assert.match(await overlay.locator(".frame").innerText(), /count \+= step/)
  await page.reload()
  await overlay.waitFor({ state: "attached" })

  write(root, { "counter/step.go": "package counter\nconst step = 100\n" })
  await shows("got 200")
  assert.equal(await overlay.count(), 0)

  // A newly imported package joins the same program.
  write(root, {
    "main.ts": `import { Twice } from "./twice/twice.go"
      import { Next } from "./counter/counter.go"
      document.querySelector("p").append("got " + Twice() + " " + Next())`,
  })
  await shows("got 200 300")
})
