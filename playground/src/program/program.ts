// A program as the page holds it, and the check of one that comes from outside.

export interface SourceFile {
  name: string
  text: string
}

export type Engine = "TypeScript" | "VM"

/** How a program is run. All but the engine are for the VM. */
export interface RunSettings {
  engine?: Engine
  seed?: number
  heapSize?: number
  race?: boolean
}

export interface Program {
  title: string
  files: SourceFile[]
  run?: RunSettings
}

/** A line of a Go file, counted from 1. */
export interface Place {
  file: string
  line: number
}

export const heapSizes = [4 << 10, 16 << 10, 64 << 10, 1 << 20, 16 << 20, 256 << 20]
export const maxSeed = 2 ** 31 - 1
const maxFiles = 64
export const maxTitleLength = 80
const maxNameLength = 100

/** Says what is wrong with a name for one more file beside `others`, if anything is. */
export function fileNameProblem(name: string, others: string[]): string | undefined {
  if (name.length > maxNameLength) return `A file name can have at most ${maxNameLength} characters.`
  if (!name.split("/").every((part) => /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]*$/u.test(part))) {
    return "Use a name such as util.go, go.mod or shapes/circle.go."
  }
  if (others.includes(name)) return `There is already a file called ${name}.`
  if (others.some((other) => other.startsWith(`${name}/`) || name.startsWith(`${other}/`))) {
    return "A file and a folder cannot have the same name."
  }
  if (others.length >= maxFiles) return `A program can have at most ${maxFiles} files.`
}

/** Reads parsed JSON from a link or from storage. */
export function toProgram(value: unknown): Program | undefined {
  const { title, files, run } = (value ?? {}) as Partial<Program>
  if (typeof title !== "string" || !Array.isArray(files) || files.length === 0) return
  const names: string[] = []
  for (const file of files) {
    if (typeof file?.name !== "string" || typeof file.text !== "string") return
    if (fileNameProblem(file.name, names) !== undefined) return
    names.push(file.name)
  }
  return {
    title: title.slice(0, maxTitleLength),
    files: files.map(({ name, text }) => ({ name, text })),
    run: toRunSettings(run),
  }
}

/** Leaves out whatever is not valid. */
export function toRunSettings(value: unknown): RunSettings {
  const { engine, seed, heapSize, race } = (value ?? {}) as RunSettings
  return {
    engine: engine === "VM" || engine === "TypeScript" ? engine : undefined,
    seed: Number.isInteger(seed) && seed! >= 1 && seed! <= maxSeed ? seed : undefined,
    heapSize: heapSizes.find((size) => size === heapSize),
    race: race === true,
  }
}
