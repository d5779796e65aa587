// Share links, and edits that must not be lost.

import assert from "node:assert/strict"
import { readFileSync } from "node:fs"
import { test } from "node:test"
import { deflateSync } from "node:zlib"
import { Playground, program } from "./playground.ts"
import { address, visit } from "./site.ts"

/** A link that has been handed out must open for ever, so this text never changes. */
const versionOne =
  "#v1.eJx9jkEKwjAQRa8yzKqFIrgteA03xkUI0xhMJiUZpRByIM_hxUyEupRZ_f_4jykoTjzhjGdK2UWGI064OE8Z50tB1qHDoB0fbGxIaJNWrNrctSXoQLVbHmy-YRihwJoci-fBJiJxbEeoirFOP1-3_PWZyFlg38MJFN7eL-8jLCkGeO7PKuzia_0AouRFYw"

function fragmentOf(content: unknown): string {
  return `#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`
}

async function draftTexts(play: Playground): Promise<string[]> {
  const texts = []
  for (let i = 0; ; i++) {
    await play.press("Open")
    const draft = play.page.locator(".drafts .entry").nth(i)
    if ((await draft.count()) === 0) break
    await draft.click()
    texts.push(await play.text())
  }
  await play.press("Close")
  return texts.sort()
}

test("a share link reopens every file in another browser, and does not run", async (t) => {
  const author = await visit(t)
  const text = program([], 'println("</script> ü 😀", n)')
  await author.write(text)
  await author.page.getByLabel("Program name").fill("<b>Mine</b>")
  await author.addFile("n.go")
  await author.page.keyboard.insertText("const n = 3")

  const reader = await visit(t, new URL(await author.shareLink()).hash)
  await reader.settle()
  assert.equal(await reader.text(), text)
  assert.equal(await reader.page.getByLabel("Program name").inputValue(), "<b>Mine</b>")
  assert.deepEqual([await reader.status.textContent(), await reader.output()], ["", ""])
  assert.equal(await reader.run("TypeScript"), "</script> ü 😀 3\n")
})

test("the manual's example of a link opens", async (t) => {
  const manual = readFileSync(new URL("../../docs/playground.md", import.meta.url), "utf8")
  const example = JSON.parse(manual.split("```json")[1].split("```")[0])
  const play = await visit(t, fragmentOf(example))
  assert.equal(await play.text(), example.files[0].text)
  assert.equal(await play.page.getByLabel("Program name").inputValue(), example.title)
  await play.tab("Debugger")
  assert.equal(await play.page.getByLabel("Seed").inputValue(), String(example.run.seed))
})

test("a link and a reload keep the VM's settings", async (t) => {
  const author = await visit(t)
  await author.open("A data race")
  await author.tab("Debugger")
  await author.page.getByLabel("Seed").fill("7")
  const reader = await visit(t, new URL(await author.shareLink()).hash)
  await reader.page.getByLabel("Program name").fill("Mine")
  await reader.page.reload()
  await reader.press("Run")
  await reader.status.getByText("Data race").waitFor()
  assert.equal(await reader.page.getByLabel("Seed").inputValue(), "7")
})

test("a link of version 1 opens", async (t) => {
  const play = await visit(t, versionOne)
  assert.equal(await play.run("VM"), "héllo from version 1\n")
})

test("a link that cannot be read says why, and leaves the program alone", async (t) => {
  const play = await visit(t)
  await play.write("// mine")
  const withFile = (name: unknown, text: unknown) => fragmentOf({ title: "", files: [{ name, text }] })
  for (const [fragment, reason] of [
    [versionOne.replace("v1", "v2"), /newer playground/],
    [versionOne.slice(0, -3), /damaged/],
    [`${versionOne.slice(0, 60)}AAAA${versionOne.slice(64)}`, /damaged/],
    ["#v1.not base64!", /damaged/],
    ["#v1", /damaged/],
    [fragmentOf(null), /damaged/],
    [withFile("../main.go", ""), /damaged/],
    [withFile("main.go", 1), /damaged/],
    [withFile("main.go", " ".repeat(50_000_000)), /limit of 1 MiB/],
  ] as const) {
    await play.page.goto(address + fragment)
    assert.match(await play.notice(), reason)
    assert.equal(await play.text(), "// mine")
    await play.press("Dismiss")
  }
})

test("a link's Windows line ends and byte order mark change nothing", async (t) => {
  const text = `\uFEFF${program([], "println(missing)").replaceAll("\n", "\r\n").trimEnd()}`
  const play = await visit(t, fragmentOf({ title: "CRLF", files: [{ name: "main.go", text }] }))
  assert.equal(await play.source.locator(".cm-lintRange-error").textContent(), "missing")
})

test("edits survive a reload, an example and a link", async (t) => {
  const play = await visit(t)
  await play.write("// first")
  await play.page.reload()
  await play.source.waitFor()
  assert.equal(await play.text(), "// first")

  await play.open("Generics")
  await play.write("// second")
  await play.page.goto(address + versionOne)
  assert.match(await play.notice(), /shared program/)
  await play.write("// third")
  await play.page.waitForURL(address)
  await play.page.reload()
  await play.source.waitFor()
  assert.equal(await play.text(), "// third")
  assert.deepEqual(await draftTexts(play), ["// first", "// second", "// third"])
})

test("two tabs that edit one program both keep their edits", async (t) => {
  const one = await visit(t)
  await one.write("// common")
  const two = await Playground.open(one.page.context(), address)
  assert.equal(await two.text(), "// common")
  await two.write("// two")
  await one.page.waitForFunction(() => JSON.stringify(localStorage).includes("// two"))
  await one.write("// one")
  assert.match(await one.notice(), /Another tab/)
  for (const [play, text] of [
    [one, "// one"],
    [two, "// two"],
  ] as const) {
    await play.page.reload()
    await play.source.waitFor()
    assert.equal(await play.text(), text)
  }
})

test("when storage is full, the page says so and asks before it drops an edit", async (t) => {
  const play = await visit(t)
  await play.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size))
      } catch {}
    }
  })
  await play.write("// unsaved")
  assert.match(await play.notice(), /not saved/)
  play.page.once("dialog", (question) => question.dismiss())
  await play.open("Generics")
  assert.equal(await play.text(), "// unsaved")
})
