// Searches and comparisons of long runs of bytes, by the host where it has them.

import { MAX_LENGTH } from "./elems.ts"
import { byteView } from "./files.ts"
import type { Slice } from "./slice.ts"

/** Node's Buffer has memchr and memcmp, for any Uint8Array. */
interface HostBuffer {
  compare(a: Uint8Array, b: Uint8Array): number
  prototype: { indexOf(byte: number): number }
}

function hostBuffer(): HostBuffer | undefined {
  const host = globalThis as { process?: { versions?: { node?: string } }; Buffer?: HostBuffer }
  return host.process?.versions?.node === undefined ? undefined : host.Buffer
}

const buffer = /*@__PURE__*/ hostBuffer()

export function findByte(b: Slice<number>, byte: number): number {
  // Buffer gives its answer as an int32.
  if (buffer === undefined || b.len > MAX_LENGTH) return byteView(b).indexOf(byte)
  return buffer.prototype.indexOf.call(byteView(b), byte)
}

export function compareBytes(a: Slice<number>, b: Slice<number>): number {
  if (buffer !== undefined) return buffer.compare(byteView(a), byteView(b))
  const count = Math.min(a.len, b.len)
  for (let i = 0; i < count; i++) {
    const difference = a.array[a.offset + i] - b.array[b.offset + i]
    if (difference !== 0) return Math.sign(difference)
  }
  return Math.sign(a.len - b.len)
}
