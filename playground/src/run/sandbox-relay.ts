// The sandbox's relay worker. It gathers what the program writes, and sends it when the page is ready for more.

import { OutputTail } from "./output.ts"
import type { Batch } from "./sandbox.ts"

self.onmessage = ({ ports: [page, program] }) => {
  let waiting: OutputTail | undefined
  let exitCode: number | undefined
  let pageIsReady = true

  const send = () => {
    if (!pageIsReady || waiting === undefined) return
    page.postMessage({ ...waiting.read(), exitCode } satisfies Batch)
    waiting = undefined
    pageIsReady = false
  }
  page.onmessage = () => {
    pageIsReady = true
    send()
  }
  // A message is an exit status, or text after the digit of its descriptor.
  program.onmessage = ({ data }: MessageEvent<unknown>) => {
    if (exitCode !== undefined) return
    waiting ??= new OutputTail()
    if (typeof data === "string") waiting.add({ stream: data[0] === "1" ? "stdout" : "stderr", text: data.slice(1) })
    else exitCode = Number(data)
    send()
  }
}
