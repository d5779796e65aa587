// The `goscript` command of npm scripts, which hands over to the compiler.

import { spawn } from "node:child_process"
import { commandFor, findExecutable } from "./executable.ts"

function fail(error: unknown): never {
  console.error(`goscript: error: ${error instanceof Error ? error.message : error}`)
  process.exit(1)
}

try {
  const compiler = spawn(...commandFor(findExecutable(), process.argv.slice(2)), { stdio: "inherit" })
  for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"] as const) process.on(signal, () => compiler.kill(signal))
  compiler.on("error", fail)
  compiler.on("exit", (code, signal) => {
    process.exitCode = code ?? 1
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal)
  })
} catch (error) {
  fail(error)
}
