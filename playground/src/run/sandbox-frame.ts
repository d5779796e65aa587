// The script of the sandbox's frame. It joins the two workers, which end when the frame is removed.

import type { Launch } from "./sandbox.ts"

function startWorker(script: string): Worker {
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })))
}

self.onmessage = ({ data, ports: [page], source }: MessageEvent<Launch>) => {
  if (source !== parent) return
  const { port1, port2 } = new MessageChannel()
  startWorker(data.relayScript).postMessage(null, [page, port1])
  startWorker(data.programScript).postMessage(data.bundle, [port2])
}
