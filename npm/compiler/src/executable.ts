// Finds the native compiler.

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

/** The compiler that `GOSCRIPT` names, or that of this checkout or package, or the one on PATH. */
export function findExecutable(): string {
  if (process.env.GOSCRIPT) return process.env.GOSCRIPT
  const own = ["build/bin", "build/npm/bin"].map((folder) => path.join(packageFolder, folder))
  const folders = [...own, ...(process.env.PATH ?? "").split(path.delimiter)]
  const found = folders
    .filter(Boolean)
    .map((folder) => path.resolve(folder, "goscript"))
    .find(isNative)
  if (found) return found
  throw new Error("cannot find the goscript compiler; build it with './dev build', then put it on PATH or set GOSCRIPT")
}
