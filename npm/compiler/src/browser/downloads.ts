// Fetches from the web/ folder, and reports progress.

import type { Asset, Manifest } from "./assets.ts"
import type { LoadOptions } from "./types.ts"

/** Node's `fetch` does not take `file:` URLs. */
async function open(url: URL, init?: RequestInit): Promise<Response> {
  const fs = url.protocol === "file:" && (globalThis as any).process?.getBuiltinModule?.("node:fs/promises")
  const response = fs ? new Response(await fs.readFile(url)) : await fetch(url, init)
  if (!response.ok) throw new Error(`status ${response.status}`)
  return response
}

export class Downloads {
  #base: URL
  #onProgress: LoadOptions["onProgress"]
  #loaded = 0
  #total = 0

  constructor({ baseUrl, onProgress }: LoadOptions) {
    // As a variable, the path keeps bundlers from taking the folder for an asset.
    const besidePackage = "../../../../build/npm/web/"
    this.#base = new URL(baseUrl ?? new URL(besidePackage, import.meta.url), globalThis.location?.href)
    if (!this.#base.pathname.endsWith("/")) this.#base.pathname += "/"
    this.#onProgress = onProgress
  }

  /** It is the one file whose name stays when its contents change. */
  manifest(): Promise<Manifest> {
    return this.#explain("manifest.json", async (url) => (await open(url, { cache: "no-cache" })).json())
  }

  module(file: string): Promise<any> {
    return this.#explain(file, (url) => import(/* @vite-ignore */ /* webpackIgnore: true */ url.href))
  }

  /** Hands the uncompressed contents to `read` as they arrive. */
  asset<T>({ file, size }: Asset, read: (contents: ReadableStream<Uint8Array>) => Promise<T>): Promise<T> {
    let received = 0
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform: (chunk, output) => {
        received += chunk.length
        this.#advance(chunk.length, 0)
        output.enqueue(chunk)
      },
    })
    this.#advance(0, size)
    return this.#explain(file, async (url) => {
      try {
        const { body } = await open(url)
        return await read(body!.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")))
      } catch (error) {
        this.#advance(-received, -size)
        throw error
      }
    })
  }

  #advance(loaded: number, total: number): void {
    this.#loaded += loaded
    this.#total += total
    this.#onProgress?.(this.#loaded, this.#total)
  }

  async #explain<T>(file: string, load: (url: URL) => Promise<T>): Promise<T> {
    const url = new URL(file, this.#base)
    try {
      return await load(url)
    } catch (cause) {
      throw new Error(`cannot load ${url}: ${(cause as Error).message || "it is damaged"}`, { cause })
    }
  }
}
