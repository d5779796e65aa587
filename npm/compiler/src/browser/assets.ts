// The layout of the web/ folder, which utils/web/pack.ts writes.

import type { Pass } from "./types.ts"

/**
 * A gzipped file, named after a hash of its contents. It is compressed beforehand, since a static host may not do it,
 * and does not end in `.gz`, for which some would add a `Content-Encoding`.
 */
export interface Asset {
  file: string
  size: number
}

/** The files of a standard package and of its overrides. */
export interface Bundle extends Asset {
  imports: string[]
}

/** manifest.json */
export interface Manifest {
  /** Emscripten's JavaScript, which is not compressed. */
  glue: string
  wasm: Asset
  passes: Pass[]
  /** By import path. */
  bundles: Record<string, Bundle>
}

/** The bundle of the runtime's TypeScript. No import path is spelled like this. */
export const builtinBundle = "@builtin"

/** The folders of share/goscript that hold packages by import path. */
export const packageRoots = ["go/src", "overrides"]

/** The bundle that would hold the files of a folder of share/goscript. */
export function bundleOf(folder: string): string | undefined {
  if (`${folder}/`.startsWith("builtin/")) return builtinBundle
  const root = packageRoots.find((root) => folder.startsWith(`${root}/`))
  return root && folder.slice(root.length + 1)
}

/** A bundle is a line of JSON with the path and size of each file, and then their contents. */
export function packBundle(files: [path: string, contents: Uint8Array][]): Uint8Array[] {
  const index = JSON.stringify(files.map(([path, contents]) => [path, contents.length]))
  return [new TextEncoder().encode(`${index}\n`), ...files.map(([, contents]) => contents)]
}

export function unpackBundle(bytes: Uint8Array): [path: string, contents: Uint8Array][] {
  let offset = bytes.indexOf(10) + 1
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))
  return index.map(([path, size]) => [path, bytes.subarray(offset, (offset += size))])
}
