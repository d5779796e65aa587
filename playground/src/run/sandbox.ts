// Runs compiled JavaScript where it cannot reach the page, the origin's storage or the network.
//
// A frame with an opaque origin starts two workers, which inherit its origin and its policy. One runs the program.
// The other relays its output, a bounded batch at a time, so that the program never talks to the page.

import { h } from "../ui/dom.ts"
import type { Tail } from "./output.ts"
import frameScript from "./sandbox-frame.ts?script"
import programScript from "./sandbox-program.ts?script"
import relayScript from "./sandbox-relay.ts?script"

/** A program as `goscript run` builds it. */
export interface Bundle {
  main: string
  sourceMap: string
  runtime: string
}

export interface Launch {
  bundle: Bundle
  programScript: string
  relayScript: string
}

/** The page answers each with a message that asks for the next. */
export interface Batch extends Tail {
  exitCode?: number
}

const policy = "default-src 'none'; script-src 'unsafe-inline' blob:; worker-src blob:"
const batchInterval = 40

/** Gives the exit status. Aborting ends the program and rejects. */
export function runInSandbox(bundle: Bundle, onOutput: (output: Tail) => void, signal: AbortSignal): Promise<number> {
  signal.throwIfAborted()
  const { port1: port, port2 } = new MessageChannel()
  const launch: Launch = { bundle, programScript, relayScript }
  const frame = h("iframe", {
    hidden: true,
    sandbox: "allow-scripts",
    srcdoc: `<meta http-equiv="Content-Security-Policy" content="${policy}"><script>${frameScript}</script>`,
    onload: () => frame.contentWindow?.postMessage(launch, "*", [port2]),
  })
  document.body.append(frame)

  return new Promise<number>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason))
    port.onmessage = ({ data }: MessageEvent<Batch>) => {
      onOutput(data)
      if (data.exitCode !== undefined) resolve(data.exitCode)
      else setTimeout(() => port.postMessage(null), batchInterval)
    }
  }).finally(() => {
    port.close()
    frame.remove()
  })
}
