// Finds the Go position of generated code, in the source map beside its file.

import { host, nodeFS } from "./host.ts"
import { decodeNumbers } from "./tables.ts"

export interface Position {
  /** Empty for a function that the compiler made. */
  function: string
  file: string
  line: number
}

interface SourceMap {
  sources: string[]
  mappings: string
  /** The first and last generated lines of each function, and its Go name. */
  x_go_functions?: [number, number, string][]
}

/** A generated column, and the index of a source and a line in it, all from 0. */
type Segment = [column: number, source: number, line: number]

interface Decoded {
  map: SourceMap
  lines: Segment[][]
}

const decodedMaps = /*@__PURE__*/ new Map<string, Decoded | null>()

/** Takes a line and a column that count from 1. Gives null if there is no map. */
export function goPosition(file: string, line: number, column: number): Position | null {
  if (!decodedMaps.has(file)) decodedMaps.set(file, load(file))
  const decoded = decodedMaps.get(file)
  if (!decoded) return null
  let name = ""
  let start = 0
  for (const [first, last, symbol] of decoded.map.x_go_functions ?? []) {
    if (first >= start && first <= line && line <= last) [start, name] = [first, symbol]
  }
  let segment = decoded.lines[line - 1]?.filter((s, i) => i === 0 || s[0] < column).at(-1)
  while (segment === undefined && --line > 0) segment = decoded.lines[line - 1]?.at(-1)
  if (segment === undefined) return null
  return { function: name, file: decoded.map.sources[segment[1]], line: segment[2] + 1 }
}

function load(file: string): Decoded | null {
  try {
    const given = host.goscriptHost?.sourceMap?.(file)
    if (given !== undefined) {
      const map: SourceMap = JSON.parse(given)
      return { map, lines: decode(map.mappings) }
    }
    const url = new URL(file + ".map", "file:///")
    const map: SourceMap = JSON.parse(nodeFS()!.readFileSync(url, "utf8"))
    map.sources = map.sources.map((source) => decodeURIComponent(new URL(source, url).pathname))
    return { map, lines: decode(map.mappings) }
  } catch {
    return null
  }
}

function decode(mappings: string): Segment[][] {
  let source = 0
  let line = 0
  return mappings.split(";").map((text) => {
    let column = 0
    const segments: Segment[] = []
    for (const fields of text.split(",").map(decodeNumbers)) {
      column += fields[0] ?? 0
      if (fields.length >= 4) segments.push([column, (source += fields[1]), (line += fields[2])])
    }
    return segments
  })
}
