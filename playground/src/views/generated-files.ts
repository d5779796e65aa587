// Relates the compiler's output folder to the user's files, through the source maps.

import { eachMapping, TraceMap } from "@jridgewell/trace-mapping"
import { userPath } from "../compiler/client.ts"
import type { GoLine } from "../compiler/messages.ts"
import type { Text } from "./listing-view.ts"

export class GeneratedFiles {
  private readonly files: Record<string, string>
  /** For each of the user's files that became code, the path of that code. */
  private readonly paths = new Map<string, string>()

  constructor(files: Record<string, string>, goFiles: string[]) {
    this.files = files
    for (const path of this.codePaths()) {
      const source: string = JSON.parse(files[`${path}.map`] ?? "{}").sources?.[0] ?? ""
      const goFile = goFiles.find((name) => userPath(source) === name)
      if (goFile !== undefined) this.paths.set(goFile, path)
    }
  }

  pathOf(goFile: string): string | undefined {
    return this.paths.get(goFile)
  }

  /** The user's code first, then the entry point, the standard library and the runtime. */
  list(): string[] {
    const rank = (path: string) => (!path.includes("/") ? 0 : path.includes("/builtin/") ? 2 : 1)
    return [...new Set([...this.paths.values(), ...this.codePaths().sort((a, b) => rank(a) - rank(b))])]
  }

  read(path: string): Text {
    const text = this.files[path].replace(/\n*^\/\/# sourceMappingURL=.*\n?$/m, "")
    const origins: (GoLine | null)[] = text.split("\n").map(() => null)
    const file = [...this.paths].find(([, generated]) => generated === path)?.[0]
    if (file !== undefined) {
      eachMapping(new TraceMap(this.files[`${path}.map`]), ({ generatedLine, originalLine }) => {
        if (originalLine !== null) origins[generatedLine - 1] ??= { file, line: originalLine }
      })
    }
    return { text, origins }
  }

  private codePaths(): string[] {
    return Object.keys(this.files).filter((path) => /\.m?ts$/.test(path))
  }
}
