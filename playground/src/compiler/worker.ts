// The worker that holds the compiler and the virtual machine.

import { loadCompiler } from "../../../npm/compiler/src/browser/index.ts"
import type { CallMessage, Calls, Compiler, ReplyMessage, Session } from "./messages.ts"

const reply: (message: ReplyMessage) => void = postMessage
const sessions = new Map<number, Session | undefined>()
let baseUrl: string
let loading: Promise<Compiler> | undefined

/** After a failed download, the next call tries again. */
function compiler(): Promise<Compiler> {
  loading ??= loadCompiler({ baseUrl, onProgress: (loaded, total) => reply({ loaded, total }) }).catch((error) => {
    loading = undefined
    throw error
  })
  return loading
}

const calls: Calls = {
  check: async (...args) => (await compiler()).check(...args),
  compile: async (...args) => (await compiler()).compile(...args),
  gsir: async (...args) => (await compiler()).gsir(...args),
  bytecode: async (...args) => (await compiler()).bytecode(...args),
  asyncReport: async (...args) => (await compiler()).asyncReport(...args),
  passes: async () => (await compiler()).passes,
  async openSession(id, files) {
    sessions.set(id, undefined)
    const { session, ...result } = await (await compiler()).startSession(files)
    // The page may have closed it while it was being compiled.
    if (sessions.has(id)) sessions.set(id, session)
    else session?.close()
    return result
  },
  request: async (id, request) => sessions.get(id)?.request(request) ?? { error: "The program has been stopped." },
  async closeSession(id) {
    sessions.get(id)?.close()
    sessions.delete(id)
  },
  async ping() {},
}

self.onmessage = async ({ data }: MessageEvent<CallMessage>) => {
  const { id, name, args } = data
  baseUrl = data.baseUrl
  try {
    reply({ id, result: await Reflect.apply(calls[name], calls, args) })
  } catch (error) {
    reply({ id, error: error instanceof Error ? error.message : String(error) })
  }
}
