// How a program ends, and its output on a host without a process.

import assert from "node:assert/strict"
import { spawnSync } from "node:child_process"
import { test } from "node:test"

const runtime = JSON.stringify(new URL("../index.ts", import.meta.url))

function run(body: string, before = "") {
  const script = `const $ = await import(${runtime}); ${before}; $.main(async function program() { ${body} })`
  return spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8", timeout: 60000 })
}

test("the program ends with main, whatever else is pending", () => {
  const { status, stderr } = run(`$.go(() => $.println("late")); setTimeout(() => {}, 1e6)`)
  assert.deepEqual([status, stderr], [0, ""])
})

test("a deadlock says where each goroutine waits", () => {
  const { status, stderr } = run(`
    async function worker() { $.select([]) ?? await $.wait() }
    $.go(worker)
    $.recv($.makeChan(0, () => 0)) ?? await $.wait()`)
  assert.equal(status, 2)
  assert.match(stderr, /^fatal error: all goroutines are asleep - deadlock!\n\ngoroutine 1 \[chan receive\]:\nprogram/)
  assert.match(stderr, /\ngoroutine 2 \[select \(no cases\)\]:\nworker\(\.\.\.\)\n\t.*:2\n/)
})

test("a host callback puts off the report of a deadlock", () => {
  const { status, stderr } = run(`
    const chan = $.makeChan(0, () => 0)
    $.holdForHost(1)
    setTimeout(() => $.close(chan), 20)
    $.recv(chan) ?? await $.wait()
    $.println("woken")
    $.select([]) ?? await $.wait()`)
  assert.equal(status, 2)
  assert.match(stderr, /^woken\nfatal error: all goroutines are asleep/)
})

test("other goroutines go on after main calls Goexit", () => {
  const { status, stderr } = run(`$.go(() => $.println("ran")); $.goexit()`)
  assert.deepEqual([status, stderr], [2, "ran\nfatal error: no goroutines (main called runtime.Goexit) - deadlock!\n"])
})

test("a panic in any goroutine ends the program", () => {
  const { status, stderr } = run(`$.go(() => { throw $.panic("boom") }); $.sleep(10n ** 12n) ?? await $.wait()`)
  assert.equal(status, 2)
  assert.match(stderr, /^panic: boom\n\ngoroutine 2 \[running\]:\n/)
})

test("without a process, output goes to the console by lines", () => {
  const { stdout } = run(
    `const write = (text) => $.hostWriteStandard(1, $.stringToBytes(text))
     write("caf\\xc3"); write("\\xa9\\nopen ")
     $.go(async () => { for (;;) $.yieldNow() ?? await $.wait() })
     $.sleep(20000000n) ?? await $.wait()
     write(String($.hostOpen("x", 0, 0)))`,
    `console.log; MessageChannel; TextDecoder; globalThis.process = globalThis.setImmediate = undefined`,
  )
  assert.equal(stdout, "café\nopen -38\n")
})
