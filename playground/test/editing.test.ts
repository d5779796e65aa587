// The editor, its errors and its files, and the views beside it.

import assert from "node:assert/strict"
import { test } from "node:test"
import { gzipSync } from "node:zlib"
import { program } from "./playground.ts"
import { outage, requests, siteFile, visit } from "./site.ts"

test("a typed program shows its error, and runs both ways once it is fixed", async (t) => {
  const play = await visit(t)
  await play.write("")
  await play.page.keyboard.type('package main\nimport "fmt"\nfunc main() {\nfmt.Println("é世😀", 6*sevn)\n}')
  await play.settle()
  const underlined = play.source.locator(".cm-lintRange-error")
  assert.equal(await underlined.textContent(), "sevn")

  await play.run("TypeScript")
  assert.equal(await play.status.textContent(), "Did not compile")
  assert.match(await play.page.locator(".problems").innerText(), /main\.go:4\s*undefined name 'sevn'/)

  await play.press("main.go:4")
  await play.page.keyboard.press("Shift+End")
  await play.page.keyboard.type("7)")
  await play.settle()
  assert.equal(await underlined.count(), 0)
  assert.equal(await play.run("TypeScript"), "é世😀 42\n")
  assert.equal(await play.run("VM"), "é世😀 42\n")
})

test("files are added, renamed, deleted and brought back", async (t) => {
  const play = await visit(t)
  await play.write(program([], "println(answer)"))
  await play.addFile("../x.go")
  assert.match(await play.page.getByRole("dialog").innerText(), /Use a name such as/)
  await play.press("Close")
  await play.addFile("größe 1.go")
  await play.page.keyboard.insertText("const answer = 42\n")
  assert.equal(await play.run("VM"), "42\n")

  await play.press("Rename this file")
  await play.page.keyboard.type("main\n")
  assert.match(await play.page.getByRole("dialog").innerText(), /already a file called main\.go/)
  await play.page.getByLabel("Name", { exact: true }).fill("answer.go")
  await play.press("OK")
  await play.press("Delete this file")
  await play.settle()
  assert.equal(await play.source.locator(".cm-lintRange-error").textContent(), "answer")
  await play.press("Undo")
  assert.deepEqual(await play.card("Editor").getByRole("tab").allTextContents(), ["main.go", "answer.go"])
  assert.equal(await play.run("TypeScript"), "42\n")
})

test("each view highlights the counterpart of a line, in both directions", async (t) => {
  const play = await visit(t)
  await play.write(program([], "go func() {}()\nc := make(chan int, 1)\nc <- 41\nprintln(<-c)"))
  for (const [tab, counterpart] of [
    ["TypeScript", /\$\.send\(c, 41\)/],
    ["GSIR", /chan\.send/],
    ["Bytecode", /chan\.send/],
    ["Async", /channel operation/],
  ] as const) {
    await play.tab(tab)
    const listing = play.page.getByRole("tabpanel", { name: tab })
    await play.source.getByText("41").click()
    assert.match((await play.marked("counterpart", listing)).join("\n"), counterpart)
    await play.source.getByText("package").click()
    await listing.locator(".cm-line", { hasText: counterpart }).click()
    assert.deepEqual(await play.marked("counterpart"), ["c <- 41"])
  }
})

test("the GSIR is shown after the chosen pass", async (t) => {
  const play = await visit(t)
  await play.write(program([], "go func() {}()\nc := make(chan int, 1)\nc <- 41"))
  await play.tab("GSIR")
  const listing = play.page.getByRole("textbox", { name: "GSIR" })
  assert.doesNotMatch(await listing.innerText(), /await/)
  await play.page.getByLabel("Pass", { exact: true }).selectOption("insert-await")
  await play.settle()
  assert.match(await listing.innerText(), /await/)
})

test("the TypeScript follows the file that is being edited", async (t) => {
  const play = await visit(t)
  await play.open("Packages")
  await play.tab("shapes/shapes.go")
  await play.source.getByText("Pi", { exact: false }).click()
  const listing = play.page.getByRole("tabpanel", { name: "TypeScript" })
  assert.match((await play.marked("counterpart", listing)).join(), /c\.Radius/)
})

test("a download that failed can be tried again", async (t) => {
  outage.paths = /\.bin$/
  const play = await visit(t)
  await play.page.getByRole("button", { name: "Try again" }).waitFor()
  outage.paths = undefined
  await play.step("Try again")
  assert.match(await play.page.getByRole("textbox", { name: "TypeScript" }).innerText(), /function greet/)
})

test("the first fmt program downloads at most 3 MB, of which the page is at most 300 KB", async (t) => {
  requests.length = 0
  const play = await visit(t)
  assert.match(await play.run("TypeScript"), /Hello/)
  assert.match(await play.run("VM"), /Hello/)
  const gzipped = (names: string[]) => names.reduce((sum, name) => sum + gzipSync(siteFile(name)).length, 0)
  const [all, page] = [gzipped(requests), gzipped(requests.filter((name) => !name.startsWith("web/")))]
  t.diagnostic(`${all} bytes in all, and ${page} for the page`)
  assert.ok(all <= 3_000_000 && page <= 300_000)
})

test("the keyboard alone runs a program, and leaves the editor", async (t) => {
  const play = await visit(t)
  const { keyboard } = play.page
  await play.source.focus()
  await keyboard.press("ControlOrMeta+Enter")
  await play.status.getByText("Finished").waitFor()
  await keyboard.press("Escape")
  await keyboard.press("Tab")
  await keyboard.press("Tab")
  await keyboard.press("ArrowRight")
  assert.equal(await play.page.locator("[role=tab][aria-selected=true]:focus").textContent(), "Problems")
})

test("a narrow screen needs no sideways scrolling, and a chosen theme is kept", async (t) => {
  const play = await visit(t, "", { viewport: { width: 340, height: 700 }, colorScheme: "dark" })
  await play.open("Worker pool")
  await play.step("Debug")
  assert.equal(await play.page.evaluate(() => document.documentElement.scrollWidth), 340)
  const background = () => play.page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)
  const dark = await background()
  await play.press("Switch between light and dark")
  await play.page.reload()
  await play.source.waitFor()
  assert.notEqual(await background(), dark)
})
