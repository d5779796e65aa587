// Serves the built site from a sub-path, as a plain static host would, and opens it in headless Chromium.

import assert from "node:assert/strict"
import { once } from "node:events"
import fs from "node:fs"
import http from "node:http"
import type { AddressInfo } from "node:net"
import path from "node:path"
import { after, type TestContext } from "node:test"
import { type BrowserContextOptions, chromium } from "playwright-core"
import { Playground } from "./playground.ts"

const folder = path.resolve(process.env.GOSCRIPT_SITE ?? path.join(import.meta.dirname, "../../build/playground"))
const subPath = "/some/sub path/"
const types: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
}

/** The path of each request that has reached the server, from the site's folder if it is within that. */
export const requests: string[] = []
/** Requests for the paths that this matches fail. */
export const outage: { paths?: RegExp } = {}

export function siteFile(name: string): Buffer {
  return fs.readFileSync(path.join(folder, name))
}

const server = http.createServer((request, response) => {
  const name =
    decodeURIComponent(new URL(request.url!, "http://localhost").pathname).replace(subPath, "") || "index.html"
  requests.push(name)
  if (outage.paths?.test(name)) return response.writeHead(503).end()
  if (name.startsWith("/") || !fs.existsSync(path.join(folder, name))) return response.writeHead(404).end()
  response.setHeader("Content-Type", types[path.extname(name)] ?? "application/octet-stream").end(siteFile(name))
})
assert.ok(fs.existsSync(folder), `${folder} is missing: run "./dev playground --build"`)
await once(server.listen(0, "127.0.0.1"), "listening")
export const address = new URL(subPath, `http://127.0.0.1:${(server.address() as AddressInfo).port}`).href

const executablePath = (process.env.PATH ?? "")
  .split(path.delimiter)
  .flatMap((entry) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(entry, name)))
  .find((file) => fs.existsSync(file))
assert.ok(executablePath, "these tests need chromium on PATH")
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] })

after(async () => {
  await browser.close()
  server.close()
})

/** Opens the page with empty storage. The test fails if a page throws, or asks another host for anything. */
export async function visit(t: TestContext, fragment = "", options: BrowserContextOptions = {}): Promise<Playground> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options })
  context.setDefaultTimeout(90_000)
  const faults: string[] = []
  context.on("weberror", (event) => faults.push(String(event.error().stack)))
  context.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(address)) faults.push(request.url())
  })
  t.after(async () => {
    await context.close()
    assert.deepEqual(faults, [])
  })
  return Playground.open(context, address + fragment)
}
