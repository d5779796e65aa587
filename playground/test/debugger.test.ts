// The debugger and its views.

import assert from "node:assert/strict"
import { test } from "node:test"
import { program } from "./playground.ts"
import { visit } from "./site.ts"

test("stepping back from a breakpoint restores the variables and the output", async (t) => {
  const play = await visit(t)
  await play.write(program(["fmt"], "total := 1\ntotal *= 10\nfmt.Println(total)\ntotal += 5\nfmt.Println(total)"))
  await play.toggleBreakpoint(10)
  const seen = async () => [await play.marked("current"), await play.variable("total"), await play.output()]

  await play.step("Debug")
  assert.deepEqual(await seen(), [["fmt.Println(total)"], "15", "10\n"])
  await play.step("Step back")
  assert.deepEqual(await seen(), [["total += 5"], "10", "10\n"])
  await play.step("Step back")
  await play.step("Step back")
  assert.deepEqual(await seen(), [["total *= 10"], "1", ""])
  await play.step("Continue")
  assert.deepEqual(await seen(), [["fmt.Println(total)"], "15", "10\n"])
  await play.step("Continue")
  assert.equal(await play.output(), "10\n15\n")
  await play.step("Continue backwards")
  assert.equal(await play.status.textContent(), "Paused at main.go:10")
  await play.step("Continue backwards")
  assert.equal(await play.status.textContent(), "Paused at the start")
  await play.page.getByLabel("Position in the run").press("End")
  await play.settle()
  assert.equal(await play.output(), "10\n15\n")
  await play.step("Step back")

  await play.source.press("Enter")
  assert.equal(await play.status.textContent(), "Stopped by an edit")
})

test("the keys step into and out of a call, and an open value stays open", async (t) => {
  const play = await visit(t)
  await play.write(
    `${program([], "p := &P{}\nmove(p)\nprintln(p.X)")}type P struct{ X int }\nfunc move(q *P) {\nq.X = 7\n}\n`,
  )
  const key = async (name: string) => {
    await play.page.keyboard.press(name)
    await play.settle()
  }
  await key("ControlOrMeta+Shift+Enter")
  await key("F10")
  await play.card("Variables").locator("summary").click()
  assert.equal(await play.variable("X"), "0")
  await key("F11")
  assert.deepEqual(await play.card("Goroutines").locator(".frame:not(.muted) code").allTextContents(), [
    "main.move",
    "main.main",
  ])
  await key("Shift+F11")
  assert.equal(await play.variable("X"), "7")
  await play.step("Step back over calls")
  assert.deepEqual([await play.marked("current"), await play.variable("X")], [["move(p)"], "0"])
})

test("a deadlock points at its lines, and shows who waits on which channel", async (t) => {
  const play = await visit(t)
  await play.open("A deadlock")
  assert.match(await play.run("VM"), /all goroutines are asleep/)
  assert.equal(await play.status.textContent(), "Deadlock")
  assert.deepEqual(await play.marked("fault"), ["question := <-questions", "answer := <-answers"])
  const receivers = (name: string) => play.page.locator(".channel", { hasText: name }).locator(".receivers").innerText()
  assert.deepEqual([await receivers("answers"), await receivers("questions")], ["g1", "g2"])
  await play.step("Step back")
  assert.deepEqual(await play.marked("fault"), [])
})

test("a race points at both accesses, and only if races are looked for", async (t) => {
  const play = await visit(t)
  await play.open("A data race")
  await play.run("VM")
  assert.deepEqual(await play.marked("fault"), ["balance += amount", "balance -= amount"])
  await play.page.getByLabel("Find races").uncheck()
  await play.settle()
  assert.equal(await play.output(), "balance: 120\n")
})

test("a channel shows its buffer and its sender, and the timeline leads back", async (t) => {
  const play = await visit(t)
  const body =
    "c := make(chan int, 2)\ngo func() {\nfor i := range 3 { c <- 10 + i }\n}()\ntime.Sleep(1e9)\nprintln(<-c)"
  await play.write(program(["time"], body))
  await play.toggleBreakpoint(11)
  await play.step("Debug")
  assert.deepEqual(await play.page.locator(".slot.full").allTextContents(), ["11", "10"])
  assert.equal(await play.page.locator(".senders").textContent(), "g212")
  await play.card("Goroutines").getByText("chan send").click()
  await play.settle()
  assert.equal(await play.variable("i"), "2")

  await play.card("Timeline").getByTitle("g2: running").click()
  await play.settle()
  assert.equal(await play.status.textContent(), "Paused at main.go:8")
})

test("a collection frees the garbage on the heap's map, and a small heap runs out", async (t) => {
  const play = await visit(t)
  await play.open("Garbage collection")
  await play.step("Debug")
  await play.step("To the next collection")
  await play.step("To the next collection")
  const heap = play.card("Heap")
  const garbage = () => heap.locator(".heap-map .garbage").count()
  assert.match(await heap.innerText(), /of 16 KB · 2 collections/)
  const after = await garbage()
  await play.step("Step back")
  assert.match(await heap.innerText(), /1 collection/)
  assert.ok((await garbage()) > after + 10)
  await heap
    .getByTitle(/Record.*(live|root)/)
    .first()
    .click()
  await heap.locator(".block-detail code").waitFor()
  assert.ok((await heap.locator(".pointed-at").count()) > 0)

  await play.page.getByLabel("Heap", { exact: true }).and(play.page.locator("select")).selectOption("4 KB")
  assert.match(await play.run("VM"), /out of memory/)
})

test("a seed repeats its run, and another gives another", async (t) => {
  const play = await visit(t)
  await play.write(program(["sync"], "var g sync.WaitGroup\nfor i := range 9 { g.Go(func() { print(i) }) }\ng.Wait()"))
  const outputs = []
  for (const seed of ["1", "2", "1"]) {
    await play.page.getByRole("tab", { name: "Debugger" }).click()
    await play.page.getByLabel("Seed").fill(seed)
    outputs.push(await play.run("VM"))
  }
  assert.equal(outputs[0], outputs[2])
  assert.notEqual(outputs[0], outputs[1])
})

test("an endless loop can be paused and inspected", async (t) => {
  const play = await visit(t)
  await play.write(program([], "for n := 0; ; {\nn++\n}"))
  await play.step("Debug")
  await play.press("Continue")
  await play.status.getByText("Running").waitFor()
  await play.step("Pause")
  assert.ok(Number(await play.variable("n")) > 1000)
})
