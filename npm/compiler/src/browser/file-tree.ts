// Files in memory.

import type { FileSystem } from "./instance.ts"
import type { Files } from "./types.ts"

/** The folder and the name of an absolute path. */
export function splitPath(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf("/")
  return [path.slice(0, slash) || "/", path.slice(slash + 1)]
}

/** Whether a path has only names between its slashes. */
function isPlainPath(path: string): boolean {
  return path.split("/").every((name) => name !== "" && name !== "." && name !== ".." && !name.includes("\0"))
}

export class FileTree implements FileSystem {
  #files = new Map<string, Uint8Array>()
  #folders = new Map([["/", new Set<string>()]])

  /** The user's files, placed in a folder. */
  static of(files: Files, folder: string): FileTree {
    if (typeof files !== "object" || files === null) throw new TypeError("files must map paths to their contents")
    const tree = new FileTree()
    const encoder = new TextEncoder()
    tree.addFolder(folder)
    for (const [path, contents] of Object.entries(files)) {
      if (!isPlainPath(path)) throw new TypeError(`${JSON.stringify(path)} is not a relative path such as "util/a.go"`)
      if (typeof contents !== "string" && !(contents instanceof Uint8Array)) {
        throw new TypeError(`the contents of ${path} must be a string or a Uint8Array`)
      }
      tree.addFile(`${folder}/${path}`, typeof contents === "string" ? encoder.encode(contents) : contents)
    }
    const clash = Object.keys(files).find((path) => tree.list(`${folder}/${path}`))
    if (clash) throw new TypeError(`${clash} is both a file and a folder`)
    return tree
  }

  addFolder(path: string): Set<string> {
    let names = this.#folders.get(path)
    if (!names) {
      const [parent, name] = splitPath(path)
      this.addFolder(parent).add(`${name}/`)
      this.#folders.set(path, (names = new Set()))
    }
    return names
  }

  addFile(path: string, contents: Uint8Array): void {
    const [folder, name] = splitPath(path)
    this.addFolder(folder).add(name)
    this.#files.set(path, contents)
  }

  read(path: string): Uint8Array | undefined {
    return this.#files.get(path)
  }

  list(path: string): Iterable<string> | undefined {
    return this.#folders.get(path)
  }
}
