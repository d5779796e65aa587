// Running programs: their output, their ends, and what they can reach.

import assert from "node:assert/strict"
import { test } from "node:test"
import { program } from "./playground.ts"
import { address, requests, visit } from "./site.ts"

for (const engine of ["TypeScript", "VM"] as const) {
  test(`${engine}: an endless loop shows its output so far, and stops`, async (t) => {
    const play = await visit(t)
    await play.write(program(["fmt"], "for i := range 5000 { fmt.Println(i) }\nfor {}"))
    await play.start(engine)
    await play.page.locator(".output", { hasText: "4999" }).waitFor()
    assert.match(await play.status.innerText(), /Running/)
    await play.press("Stop")
    assert.equal(await play.status.textContent(), "Stopped")
    await play.write(program([], 'println("next")'))
    assert.equal(await play.run(engine), "next\n")
  })

  test(`${engine}: endless output stays bounded, and the page still takes edits`, async (t) => {
    const play = await visit(t)
    for (const body of ["for i := 0; ; i++ { fmt.Println(i) }", 'for { fmt.Printf("%0100000d", 1) }']) {
      await play.write(program(["fmt"], body))
      await play.start(engine)
      await play.page.getByText("Earlier output is not shown").waitFor()
      await play.page.waitForTimeout(1000)
      await play.source.press("ControlOrMeta+End")
      await play.page.keyboard.type("//ok")
      assert.match(await play.text(), /\/\/ok$/)
      assert.match(await play.status.innerText(), /Running/)
      await play.press("Stop")
      const output = await play.output()
      assert.ok(output.length > 0 && output.length <= 200_000 && output.split("\n").length <= 2001)
    }
  })

  test(`${engine}: output is text, in the order written, and the exit status is shown`, async (t) => {
    const play = await visit(t)
    const body =
      'fmt.Print("<img src=x><b>")\nprintln("&amp;")\nfmt.Print("\\xe4\\xb8")\nfmt.Print("\\x96")\nos.Exit(3)'
    await play.write(program(["fmt", "os"], body))
    assert.equal(await play.run(engine), "<img src=x><b>&amp;\n世")
    assert.equal(await play.page.locator(".output :is(img, b)").count(), 0)
    assert.match(await play.status.innerText(), /Exit status 3/)
  })

  test(`${engine}: a panic names its Go line, and endless recursion ends`, async (t) => {
    const play = await visit(t)
    await play.write(program([], "var s []int\nprintln(s[2])"))
    assert.match(
      await play.run(engine),
      /index out of range \[2\] with length 0.*main\.main\(\.\.\.\)\n\tmain\.go:7\n/s,
    )
    await play.page.locator(".output").getByRole("button", { name: "main.go:7" }).click()
    assert.equal(await play.source.locator(".cm-activeLine").textContent(), "println(s[2])")

    await play.write(program([], "var f func(int) int\nf = func(n int) int { return f(n+1) + 1 }\nprintln(f(0))"))
    assert.match(await play.run(engine), /fatal error: stack overflow/)
  })

  test(`${engine}: a package other than main is refused`, async (t) => {
    const play = await visit(t)
    await play.write("package library\n\nfunc F() {}\n")
    await play.run(engine)
    await play.tab("GSIR")
    assert.match(await play.card("Results").innerText(), /main/)
    assert.equal(await play.status.getAttribute("data-tone"), "bad")
  })
}

/** Tries each door through syscall/js, and says whether it opened. */
const visitor = `package main

import (
	"fmt"
	"syscall/js"
)

func try(name string, open func() js.Value) {
	defer func() {
		if recover() != nil {
			fmt.Println(name, "closed")
		}
	}()
	result := make(chan string, 1)
	answer := func(text string) js.Func {
		return js.FuncOf(func(js.Value, []js.Value) any { result <- text; return nil })
	}
	js.Global().Get("Promise").Call("resolve", open()).Call("then", answer("open"), answer("closed"))
	fmt.Println(name, <-result)
}

func main() {
	g := js.Global()
	fmt.Println("origin", g.Get("origin"))
	try("Math", func() js.Value { return g.Get("Math").Call("random") })
	try("document", func() js.Value { return g.Get("document").Get("title") })
	try("parent", func() js.Value { return g.Get("parent").Get("document") })
	try("localStorage", func() js.Value { return g.Get("localStorage").Get("length") })
	try("indexedDB", func() js.Value { return g.Get("indexedDB").Call("open", "page") })
	try("caches", func() js.Value { return g.Get("caches").Call("keys") })
	try("files", func() js.Value { return g.Get("navigator").Get("storage").Call("getDirectory") })
	try("fetch", func() js.Value { return g.Call("fetch", site+"icon.svg?sandbox", map[string]any{"mode": "no-cors"}) })
	try("importScripts", func() js.Value { return g.Call("importScripts", site+"sandbox.js") })
	g.Get("BroadcastChannel").New("page").Call("postMessage", "hello")
}

const site = "${address}"
`

test("running code reaches neither the page, its storage nor its server", async (t) => {
  const play = await visit(t)
  await play.page.evaluate(async () => {
    await caches.open("page")
    indexedDB.open("page")
    new BroadcastChannel("page").onmessage = () => (document.title = "reached")
  })
  await play.write(visitor)
  await play.settle()
  requests.length = 0
  const doors = ["document", "parent", "localStorage", "indexedDB", "caches", "files", "fetch", "importScripts"]
  assert.equal(
    await play.run("TypeScript"),
    `origin null\nMath open\n${doors.map((door) => `${door} closed\n`).join("")}`,
  )
  assert.deepEqual(
    requests.filter((name) => !name.startsWith("web/")),
    [],
  )
  assert.equal(await play.page.title(), "GoScript Playground")

  await play.run("VM")
  assert.equal(await play.status.textContent(), "Did not compile")
})
