// Channel operations in a program with one goroutine, where nothing could end a wait.

import type { Chan } from "./chan.ts"
import { fatalDeadlock } from "./panic.ts"
import { goStack } from "./stack.ts"

export function stall(reason: string): never {
  return fatalDeadlock(`goroutine 1 [${reason}]:\n${goStack(new Error()).trimEnd()}`)
}

export function sendAlone<T = any>(chan: Chan<T> | null, value: T): void {
  if (chan === null || !chan.canSend()) stall(chan === null ? "chan send (nil chan)" : "chan send")
  chan.put(value)
}

export function recvAlone<T = any>(chan: Chan<T> | null): T {
  if (chan === null) stall("chan receive (nil chan)")
  if (chan.hasValue()) return chan.take()
  return chan.closed ? chan.zero() : stall("chan receive")
}

export function recvOkAlone<T = any>(chan: Chan<T> | null): [T, boolean] {
  const ok = chan?.hasValue() ?? false
  return [recvAlone(chan), ok]
}
