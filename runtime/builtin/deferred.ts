// Loads the packages that --deferred-function sets apart.

import { plainError } from "./panic.ts"
import { holdForHost } from "./program.ts"
import { currentGoroutine, park, ready, readyToThrow } from "./scheduler.ts"
import { fromJSString } from "./string.ts"

/** Waits for `load`, which imports a module. A failure panics, and the next call tries again. */
export function importPackage(load: () => Promise<unknown>): undefined {
  const caller = currentGoroutine()
  holdForHost(1)
  load().then(
    () => {
      holdForHost(-1)
      ready(caller)
    },
    (cause) => {
      holdForHost(-1)
      readyToThrow(caller, plainError(fromJSString(`cannot load a deferred package: ${cause}`)))
    },
  )
  return park("import")
}
