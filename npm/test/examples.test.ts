import assert from "node:assert/strict"
import { test } from "node:test"
import { preview } from "vite"
import { attempt, bin, example, localhost, needsBrowser, openPage, run } from "./support.ts"

test("examples/node-library", (t) => {
  const root = example(t, "node-library")
  run(root, "node", "build.ts")
  run(root, "tsc")
  assert.equal(run(root, "node", "main.ts", "1.10.0", "v1.9.3", "0.2.0"), "0.2.0\n1.9.3\n1.10.0\n")
  assert.deepEqual(attempt(root, "node", "main.ts", "één"), { status: 1, output: '"één": not a version\n' })
})

test("examples/vite-markdown", async (t) => {
  const root = example(t, "vite-markdown")
  run(root, bin("vite"), "build")
  run(root, "tsc")

  await t.test("in Chromium", needsBrowser, async (t) => {
    const server = await preview({ root, configFile: false, logLevel: "silent", preview: localhost })
    t.after(() => server.close())
    const page = await openPage(t, server.resolvedUrls?.local[0])
    assert.equal(await page.locator("article h1").innerText(), "Hello from Go")
    await page.fill("textarea", "*Ça* ~~va~~ &amp; 世界 <b onclick=x>")
    assert.equal(
      await page.locator("article").innerHTML(),
      "<p><em>Ça</em> <del>va</del> &amp; 世界 <!-- raw HTML omitted --></p>\n",
    )
  })
})
