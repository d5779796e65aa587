// Finds the compiler: a native one, or else the WebAssembly build.

import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { fileURLToPath } from "node:url"

const packageFolder = fileURLToPath(new URL("../../..", import.meta.url))

/** npm puts this package's own script on PATH under the same name. */
function isNative(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK)
    const descriptor = fs.openSync(file, "r")
    try {
      const start = Buffer.alloc(2)
      fs.readSync(descriptor, start)
      return start.toString() !== "#!"
    } finally {
      fs.closeSync(descriptor)
    }
  } catch {
    return false
  }
}

/** The package's binary may have been built for another system. */
const runsHere = (file: string) => isNative(file) && spawnSync(file, ["version"], { stdio: "ignore" }).status === 0

function search(): string {
  const own = ["build/bin/goscript", "build/npm/bin/goscript"].map((name) => path.join(packageFolder, name))
  const webAssembly = path.join(packageFolder, "build/npm/bin/goscript.cjs")
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter(Boolean)
    .map((folder) => path.resolve(folder, "goscript"))
  const found = own.find(runsHere) ?? (fs.existsSync(webAssembly) ? webAssembly : onPath.find(isNative))
  if (found) return found
  throw new Error("cannot find the goscript compiler; build it with './dev build', then put it on PATH or set GOSCRIPT")
}

let searched: string | undefined

/** The compiler that `GOSCRIPT` names, or that of this checkout or package, or the one on PATH. */
export function findExecutable(): string {
  return process.env.GOSCRIPT || (searched ??= search())
}

/** The program and arguments that run a compiler. The stack, in KiB, fits in the usual limit of 8 MiB. */
export function commandFor(executable: string, args: string[]): [program: string, args: string[]] {
  if (!executable.endsWith(".cjs")) return [executable, args]
  return [process.execPath, ["--stack-size=7000", executable, ...args]]
}
