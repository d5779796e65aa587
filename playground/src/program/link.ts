// Share links: a program in the fragment of the page's address. docs/playground.md gives the format.

import { type Program, toProgram } from "./program.ts"

const version = 1
const maxBytes = 1 << 20

/** Its message is for the user. */
export class LinkError extends Error {}

export function isProgramFragment(fragment: string): boolean {
  return /^#v\d+(\.|$)/.test(fragment)
}

export async function toFragment({ title, files, run }: Program): Promise<string> {
  const json = new Blob([JSON.stringify({ title, files, run })])
  if (json.size > maxBytes) throw new LinkError("This program is too large for a link. The limit is 1 MiB.")
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer()
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""))
  return `#v${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`
}

export async function fromFragment(fragment: string): Promise<Program> {
  const [, found, data] = /^#v(\d+)\.?(.*)$/s.exec(fragment) ?? []
  if (Number(found) > version) {
    throw new LinkError("This link was made by a newer playground. Reload the page, or open it where it was made.")
  }
  try {
    const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"))
    const program = toProgram(JSON.parse(await inflate(Uint8Array.from(binary, (c) => c.charCodeAt(0)))))
    if (program !== undefined && Number(found) === version) return program
  } catch (error) {
    if (error instanceof LinkError) throw error
  }
  throw new LinkError("This link is damaged. It may have been cut short when it was copied.")
}

async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  // A browser inflates each piece whole, so small pieces let the limit act early.
  let offset = 0
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (offset >= packed.length) stream.close()
      else stream.enqueue(packed.subarray(offset, (offset += 1024)))
    },
  })
  let size = 0
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, stream) {
      if ((size += bytes.length) > maxBytes) throw new Error()
      stream.enqueue(bytes)
    },
  })
  try {
    return await new Response(pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text()
  } catch (error) {
    throw size > maxBytes ? new LinkError("The program in this link is larger than the limit of 1 MiB.") : error
  }
}
