// Deferred calls, recovery and the report of a crash.

import assert from "node:assert/strict"
import { spawnSync } from "node:child_process"
import { test } from "node:test"
import * as $ from "../index.ts"

function scope(body: (defers: $.Defers) => void): void {
  const defers = new $.Defers()
  try {
    body(defers)
  } catch (e) {
    defers.fail(e)
  } finally {
    defers.run()
  }
}

function raise(value: unknown): never {
  throw $.panic(value)
}

test("deferred calls run last first, and the latest panic is recovered once", () => {
  const log: unknown[] = []
  scope((defers) => {
    defers.push(($panic) => log.push($.recover($panic)))
    defers.push(($panic) => log.push($.recover($panic), $.recover($panic)))
    defers.pushCall(raise, "second")
    raise("first")
  })
  assert.deepEqual(log, ["second", null, null])
})

test("a nil dereference and a nil deferred function are run-time errors", () => {
  $.setHooks({ newRuntimeError: (text) => "error: " + text })
  for (const fault of [() => (null as any).x, (defers: $.Defers) => defers.push(null)]) {
    let recovered
    scope((defers) => {
      defers.push(($panic) => (recovered = $.recover($panic)))
      fault(defers)
    })
    assert.equal(recovered, "error: invalid memory address or nil pointer dereference")
  }
})

test("Goexit goes on after a panic in its deferred calls is recovered", () => {
  const run = () =>
    scope((outer) => {
      outer.push($.recover)
      scope((inner) => {
        inner.pushCall(raise, "during exit")
        throw new $.Goexit()
      })
    })
  assert.throws(run, $.Goexit)
})

/** Runs a function body with `defers`, as the whole of a program. */
function crash(body: string): string {
  const program = `
    import * as $ from ${JSON.stringify(import.meta.resolve("../index.ts"))}
    $.main(() => {
      const defers = new $.Defers()
      try { ${body} } catch (e) { defers.fail(e) } finally { defers.run() }
    })`
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" })
  assert.equal(status, 2)
  return stderr.split("\ngoroutine 1")[0]
}

test("an uncaught panic prints its whole chain", () => {
  const body = `
    defers.push(($panic) => { throw $.panic($.recover($panic)) })
    defers.push(($panic) => { $.recover($panic); throw $.panic($.box($.float64Type(), 1.5)) })
    throw $.panic("two\\nlines")`
  assert.equal(crash(body), "panic: two\n\tlines [recovered]\n\tpanic: 1.5 [recovered, repanicked]\n")
})

test("a stack overflow is fatal and skips deferred calls", () => {
  const report = crash(`defers.push(() => $.println("deferred")); const f = () => f() + 1; f()`)
  assert.match(report, /^runtime: .*\nfatal error: stack overflow\n$/)
})

test("a string beyond the engine's limit is fatal and skips deferred calls", () => {
  const report = crash(`defers.push(() => $.println("deferred")); for (let s = "x"; ; ) s += s`)
  assert.match(report, /^fatal error: RangeError/)
})

test("a cast that cannot work is fatal", () => {
  const body = `$.unsafeTo($.unsafeFrom(new $.VarRef(1), $.int8Type()), $.intType()).value`
  assert.equal(crash(body), "fatal error: unsupported use of unsafe: a variable of type int8 cannot be used as int\n")
})
