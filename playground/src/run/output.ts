// A program's output, and the bound on how much of it is kept.

export interface Chunk {
  stream: "stdout" | "stderr"
  text: string
}

const maxCharacters = 200_000
const maxLines = 2000
const maxChunks = 1000

/** Keeps only the end of what it is given. */
export class OutputTail {
  private chunks: Chunk[] = []
  private length = 0
  private dropped = false

  add({ stream, text }: Chunk): void {
    const last = this.chunks.at(-1)
    if (last?.stream === stream) last.text += text
    else this.chunks.push({ stream, text })
    this.length += text.length
    if (this.length > 2 * maxCharacters) this.trim()
  }

  /** Adds what another tail has read. */
  join({ chunks, dropped }: Tail): void {
    if (dropped) [this.chunks, this.length, this.dropped] = [[], 0, true]
    for (const chunk of chunks) this.add(chunk)
  }

  read(): Tail {
    this.trim()
    return { chunks: this.chunks, dropped: this.dropped }
  }

  private trim(): void {
    const kept: Chunk[] = []
    let lines = 0
    this.length = 0
    for (const { stream, text } of this.chunks.toReversed()) {
      let start = text.length
      const first = kept.length < maxChunks ? Math.max(0, start - (maxCharacters - this.length)) : start
      while (start > first && (text[start - 1] !== "\n" || ++lines <= maxLines)) start--
      if (start < text.length) kept.push({ stream, text: text.slice(start) })
      this.length += text.length - start
      if (start > 0) {
        this.dropped = true
        break
      }
    }
    this.chunks = kept.reverse()
  }
}

export interface Tail {
  chunks: Chunk[]
  /** Whether there was output before these. */
  dropped: boolean
}
