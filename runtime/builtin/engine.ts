// Asks V8 to optimise in a way that suits Go. Only a program that owns its process does this.

import { nodeProcess } from "./host.ts"

/**
 * A checked operation is a call of a helper, so V8's usual budget for inlining
 * runs out early. And an interface often has more than four dynamic types.
 */
const FLAGS =
  "--max-inlined-bytecode-size=1000 --max-inlined-bytecode-size-cumulative=2400 " +
  "--max-inlined-bytecode-size-absolute=10000 --max-valid-polymorphic-map-count=12"

/** V8 complains on standard error of a flag that it does not know. */
const NEWEST_KNOWN_NODE = 26

export function tuneEngine(): void {
  const process = nodeProcess()
  if (process === undefined) return
  const { node, bun, deno } = process.versions!
  if (bun !== undefined || deno !== undefined || Number.parseInt(node!, 10) > NEWEST_KNOWN_NODE) return
  const v8 = process.getBuiltinModule?.("node:v8") as { setFlagsFromString(flags: string): void } | undefined
  v8?.setFlagsFromString(FLAGS)
}
