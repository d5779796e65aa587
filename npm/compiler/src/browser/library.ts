// share/goscript, downloaded a package at a time.

import { type Bundle, builtinBundle, bundleOf, packageRoots, unpackBundle } from "./assets.ts"
import type { Downloads } from "./downloads.ts"
import { FileTree, splitPath } from "./file-tree.ts"
import type { FileSystem } from "./instance.ts"

export class Library {
  #folder: string
  #bundles: Map<string, Bundle>
  #downloads: Downloads
  #tree = new FileTree()
  #started = new Map<string, Promise<void>>()
  #present = new Set<string>()

  constructor(folder: string, bundles: Record<string, Bundle>, downloads: Downloads) {
    this.#folder = folder
    this.#bundles = new Map(Object.entries(bundles))
    this.#downloads = downloads
    for (const name of this.#bundles.keys()) {
      if (name !== builtinBundle) for (const root of packageRoots) this.#tree.addFolder(`${folder}/${root}/${name}`)
    }
  }

  /** Downloads bundles and all that they import. */
  async fetch(names: Iterable<string>): Promise<void> {
    const wanted = new Set(names)
    for (const name of wanted) for (const imported of this.#bundles.get(name)!.imports) wanted.add(imported)
    await Promise.all([...wanted].map((name) => this.#started.get(name) ?? this.#start(name)))
  }

  /**
   * The library beside the user's files. The compiler cannot wait for a download, so a bundle that it looks for in
   * vain is added to `missing`, and the caller must fetch that and compile again.
   */
  mountBeside(files: FileSystem, missing: Set<string>): FileSystem {
    const prefix = `${this.#folder}/`
    const need = (folder: string) => {
      const name = folder.startsWith(prefix) && bundleOf(folder.slice(prefix.length))
      if (name && this.#bundles.has(name) && !this.#present.has(name)) missing.add(name)
    }
    return {
      read: (path) => {
        if (!this.#tree.list(path)) need(splitPath(path)[0])
        return files.read(path) ?? this.#tree.read(path)
      },
      list: (path) => {
        need(path)
        return files.list(path) ?? this.#tree.list(path)
      },
    }
  }

  #start(name: string): Promise<void> {
    const started = this.#downloads.asset(this.#bundles.get(name)!, async (stream) => {
      const bytes = new Uint8Array(await new Response(stream).arrayBuffer())
      for (const [path, contents] of unpackBundle(bytes)) this.#tree.addFile(`${this.#folder}/${path}`, contents)
      this.#present.add(name)
    })
    this.#started.set(name, started)
    // The next call tries again.
    started.catch(() => this.#started.delete(name))
    return started
  }
}
