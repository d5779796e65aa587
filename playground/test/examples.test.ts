// Runs every example both ways, and compares its output with that of Go.

import assert from "node:assert/strict"
import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { test } from "node:test"
import catalog from "../examples/catalog.json" with { type: "json" }
import { visit } from "./site.ts"

const examples = path.join(import.meta.dirname, "../examples")

/** The examples that fail on purpose, with the status that the VM ends in. */
const failures: Record<string, string> = { race: "Data race", deadlock: "Deadlock" }

test("the catalog lists every example", () => {
  assert.deepEqual([...catalog.map(({ id }) => id), "catalog.json"].sort(), fs.readdirSync(examples).sort())
})

test("each example prints what Go prints", async (t) => {
  const play = await visit(t)
  const printed = async () => (await play.page.locator(".output .stdout").allTextContents()).join("")
  for (const { id, title } of catalog) {
    await t.test(title, async () => {
      const cwd = path.join(examples, id)
      const target = fs.existsSync(path.join(cwd, "go.mod")) ? "." : "main.go"
      const go = spawnSync("go", ["run", target], { cwd, encoding: "utf8", env: { ...process.env, CGO_ENABLED: "0" } })
      assert.ok(go.stdout, go.stderr ?? "this test needs go on PATH")

      await play.open(title)
      await play.run("TypeScript")
      // Go may lose one of the race's updates.
      assert.equal(await printed(), id === "race" ? "balance: 120\n" : go.stdout)
      assert.match(await play.status.innerText(), go.status === 0 ? /^Finished/ : /^Exit status 2/)

      await play.run("VM")
      assert.equal(await printed(), id === "race" ? "" : go.stdout)
      assert.equal(await play.status.textContent(), failures[id] ?? "Finished on the VM")
    })
  }
})
