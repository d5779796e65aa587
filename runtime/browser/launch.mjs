// usage: node launch.mjs BROWSER FOLDER [ARGS...]
// Runs the program in FOLDER in headless Chromium, and passes on its output and exit status.

import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import fs from "node:fs"
import http from "node:http"
import path from "node:path"

const [executable, folder, ...args] = process.argv.slice(2)

// Other users of this machine can reach the port, but cannot guess the path.
const base = `/${randomUUID()}/`

// Synchronous requests keep the output in order, and send it even if the program then hangs.
const page = `<!doctype html><script type="module">
const post = (name, body) => {
  const request = new XMLHttpRequest()
  request.open("POST", name, false)
  request.send(body)
}
const fail = (error) => {
  post("write", (error?.stack ?? error) + "\\n")
  post("exit", 2)
}
addEventListener("error", (event) => fail(event.error ?? event.message))
addEventListener("unhandledrejection", (event) => fail(event.reason))
globalThis.goscriptHost = {
  args: ${JSON.stringify(["js", ...args]).replaceAll("<", "\\u003c")},
  write: (fd, bytes) => post("write", bytes),
  exit: (code) => post("exit", code),
}
import("./main.mjs").catch(fail)
</script>`

let status
let browser

function finish(code) {
  status ??= code
  browser.kill("SIGTERM")
}

async function respond(request, response) {
  const { pathname } = new URL(request.url, "http://localhost")
  if (!pathname.startsWith(base)) return response.writeHead(404).end()
  const name = decodeURIComponent(pathname.slice(base.length))
  if (request.method === "POST") {
    const body = Buffer.concat(await request.toArray())
    if (name === "exit") finish(Number(body))
    else if (status === undefined) process.stdout.write(body)
    return response.end()
  }
  if (name === "") return response.setHeader("Content-Type", "text/html; charset=utf-8").end(page)
  const text = await fs.promises.readFile(path.join(folder, path.join("/", name)))
  response.setHeader("Content-Type", "text/javascript").end(text)
}

function launch(port) {
  const profile = fs.mkdtempSync(path.join(folder, "profile-"))
  const flags = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // Chromium exits when this pipe closes, so it cannot outlive us.
    "--remote-debugging-pipe",
    `--user-data-dir=${profile}`,
  ]
  // Chromium refuses to start its sandbox as root.
  if (process.getuid?.() === 0) flags.push("--no-sandbox")
  browser = spawn(executable, [...flags, `http://127.0.0.1:${port}${base}`], {
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
  })

  let log = ""
  browser.stderr.on("data", (text) => (log = (log + text).slice(-2000)))
  browser.on("error", (error) => (log += error.message))
  browser.on("close", () => {
    if (status === undefined) console.error(`goscript: the browser ended before the program did\n${log}`)
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 })
    process.stdout.write("", () => process.exit(status ?? 1))
  })
  for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) process.on(signal, () => finish(1))
}

const server = http.createServer((request, response) =>
  respond(request, response).catch(() => response.writeHead(404).end()),
)
server.listen(0, "127.0.0.1", () => launch(server.address().port))
