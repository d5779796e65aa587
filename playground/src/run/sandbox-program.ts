// The sandbox's worker that runs the program, as the host that GoScript's runtime looks for.

import type { Bundle } from "./sandbox.ts"

/** The names by which stack traces know the two modules. */
const mainName = "file:///main.mjs"
const runtimeName = "file:///@goscript/builtin/index.js"

/** When the relay will have caught up, at the slowest pace that it is taken to keep. */
let caughtUp = 0

/** A loop that never yields cannot hear from the relay, so writes are paced by the clock. */
function pace(characters: number): void {
  caughtUp = Math.max(caughtUp, performance.now()) + 0.02 + characters / 20_000
  while (caughtUp - performance.now() > 500);
}

function moduleURL(text: string, name: string): string {
  return URL.createObjectURL(new Blob([text, `\n//# sourceURL=${name}\n`], { type: "text/javascript" }))
}

self.onmessage = ({ data: bundle, ports: [relay] }: MessageEvent<Bundle>) => {
  const decoders = [new TextDecoder("utf-8", { ignoreBOM: true }), new TextDecoder("utf-8", { ignoreBOM: true })]
  const fail = (error: unknown) => {
    relay.postMessage(`2fatal error: ${error}\n`)
    relay.postMessage(2)
  }
  Object.assign(globalThis, {
    // This would let the program flood the frame, which may share a thread with the page.
    postMessage: undefined,
    goscriptHost: {
      args: ["main"],
      write(fd: number, bytes: Uint8Array) {
        relay.postMessage(fd + decoders[fd - 1].decode(bytes, { stream: true }))
        pace(bytes.length)
      },
      exit: (code: number) => relay.postMessage(code),
      sourceMap: (file: string) => (file === mainName ? bundle.sourceMap : undefined),
    },
  })
  addEventListener("error", (event) => {
    event.preventDefault()
    fail(event.error ?? event.message)
  })
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault()
    fail(event.reason)
  })

  const runtime = moduleURL(bundle.runtime, runtimeName)
  const main = bundle.main.replace(/^(import \* as \$ from )".*"$/m, `$1"${runtime}"`)
  import(/* @vite-ignore */ moduleURL(main, mainName)).catch(fail)
}
