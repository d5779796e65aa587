// Prints its arguments in version order.

import { Parse, Sorted } from "./generated/@goscript/example.com/releases/semver/index.ts"

try {
  const versions = process.argv.slice(2).map((text) => Parse(text))
  for (const version of Sorted(versions)) console.log(version.String())
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
