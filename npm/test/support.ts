// What the tests share: throwaway projects, commands and Chromium.

import assert from "node:assert/strict"
import { spawnSync } from "node:child_process"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import type { TestContext } from "node:test"
import type { Page } from "playwright-core"

export const checkout = path.join(import.meta.dirname, "../..")
const modules = path.join(checkout, "npm/node_modules")

/** The `goscript` command of the npm package. */
export const command = path.join(checkout, "npm/compiler/goscript.js")

export const bin = (name: string) => path.join(modules, ".bin", name)

export function readFolder(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" })
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile())
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]))
}

export function write(root: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true })
    fs.writeFileSync(path.join(root, name), text)
  }
}

/** A folder at an awkward path, which lasts as long as the test. */
export function emptyFolder(t: TestContext): string {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "goscript café ")))
  t.after(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }))
  return root
}

/** A Go module `m` that is an npm project too, with this checkout's packages installed. */
export function project(t: TestContext, files: Record<string, string>): string {
  const root = emptyFolder(t)
  write(root, { "go.mod": "module m\ngo 1.26\n", "package.json": '{ "type": "module" }', ...files })
  fs.mkdirSync(path.join(root, "node_modules/@goscript"), { recursive: true })
  const packages = {
    "@goscript/compiler": checkout,
    "@goscript/builtin": path.join(checkout, "npm/builtin"),
    "@types": path.join(modules, "@types"),
    vite: path.join(modules, "vite"),
  }
  for (const [name, folder] of Object.entries(packages)) fs.symlinkSync(folder, path.join(root, "node_modules", name))
  return root
}

/** A copy of a folder of examples/. */
export function example(t: TestContext, name: string): string {
  const root = project(t, {})
  fs.cpSync(path.join(import.meta.dirname, "../../examples", name), root, {
    recursive: true,
    filter: (source) => !/\/(node_modules|dist|generated|\.goscript)$|\.go\.d\.ts$/.test(source),
  })
  return root
}

export function attempt(cwd: string, program: string, ...args: string[]): { status: number | null; output: string } {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: "utf8" })
  assert.ifError(error)
  return { status, output: stdout + stderr }
}

/** The output of a command that must succeed. */
export function run(cwd: string, program: string, ...args: string[]): string {
  const { status, output } = attempt(cwd, program, ...args)
  assert.equal(status, 0, output)
  return output
}

/** The first of these programs on PATH. */
export function findProgram(...names: string[]): string | undefined {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file))
}

const chromium = findProgram("chromium", "chromium-browser", "google-chrome")

export const needsBrowser = { skip: chromium ? false : "there is no chromium on PATH" }

/** Vite's options for a server on a free port of this machine. */
export const localhost = { host: "127.0.0.1", port: 0 }

export async function openPage(t: TestContext, url: string | undefined): Promise<Page> {
  assert.ok(url)
  const playwright = await import("playwright-core")
  const browser = await playwright.chromium.launch({ executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] })
  t.after(() => browser.close())
  const page = await browser.newPage()
  page.setDefaultTimeout(60_000)
  page.on("pageerror", (error) => t.diagnostic(`in the page: ${error.message}`))
  await page.goto(url)
  return page
}
