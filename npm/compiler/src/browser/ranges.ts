// Turns the compiler's positions into what an editor needs.

import type { Place } from "./instance.ts"
import type { Diagnostic, GoLine, Range } from "./types.ts"

const token = new RegExp(
  [
    /"(?:\\.|[^"\\\r\n])*"?|'(?:\\.|[^'\\\r\n])*'?|`[^`\r\n]*`?|\/\/[^\r\n]*/,
    /\.?\d(?:[eEpP][+-]|[\w.])*|[\p{L}\p{Nd}_]+/u,
    /<<=?|>>=?|&\^=?|&&|\|\||<-|\+\+|--|\.\.\.|\/\*|[-+*/%&|^<>=!:]=|[^\r\n]?/,
  ]
    .map((part) => part.source)
    .join("|"),
  "uy",
)

/** Gives a range to each diagnostic whose file `read` has. */
export function addRanges(
  diagnostics: Diagnostic[],
  places: (Place | null)[],
  read: (file: string) => Uint8Array | undefined,
): void {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true })
  const texts = new Map<string, string>()
  const rangeAt = ({ file, offset }: Place): Range | undefined => {
    const bytes = read(file)
    if (!bytes) return undefined
    const text = texts.get(file) ?? decoder.decode(bytes)
    texts.set(file, text)
    const byteOrderMark = text.startsWith("\ufeff") ? 3 : 0
    const from = text.length === bytes.length ? offset : decoder.decode(bytes.subarray(0, byteOrderMark + offset)).length
    token.lastIndex = from
    return { file, from, to: from + (token.exec(text)?.[0].length ?? 0) }
  }

  let next = 0
  const visit = (diagnostic: Diagnostic) => {
    const place = places[next++]
    const range = place && rangeAt(place)
    if (range) diagnostic.range = range
    diagnostic.notes?.forEach(visit)
  }
  diagnostics.forEach(visit)
}

/** In the async report, a line that names no position belongs to the root above it. */
export function reportOrigins(report: string): (GoLine | null)[] {
  let root: GoLine | null = null
  return report.split("\n").map((line) => {
    const [, file, number] = / at (.+?):(\d+)(?::\d+)?$/.exec(line) ?? []
    const named = file === undefined ? null : { file, line: Number(number) }
    if (!line.startsWith(" ")) root = named
    return named ?? root
  })
}
