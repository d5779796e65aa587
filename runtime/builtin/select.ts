// The `select` statement. Each form gives the index of the chosen case.

import { type Chan, ChanOp } from "./chan.ts"
import { park, proceed, spin } from "./scheduler.ts"

export function onSend<T>(chan: Chan<T> | null, value: T): ChanOp<T> {
  return new ChanOp(chan, true, value)
}

export function onRecv<T>(chan: Chan<T> | null): ChanOp<T> {
  return new ChanOp(chan, false, undefined as T)
}

/** Performs one of the cases that are ready, at random, or gives -1. */
export function trySelect(cases: readonly ChanOp<any>[]): number {
  let chosen = -1
  let readyCount = 0
  for (let i = 0; i < cases.length; i++) {
    const { chan, sends } = cases[i]
    if (chan === null || !(sends ? chan.canSend() : chan.hasValue() || chan.closed)) continue
    if (++readyCount === 1 || Math.random() * readyCount < 1) chosen = i
  }
  if (chosen >= 0) perform(cases[chosen])
  return chosen
}

/** Like `trySelect`, for a loop that only another goroutine can end. */
export function pollSelect(cases: readonly ChanOp<any>[]): number | undefined {
  const chosen = trySelect(cases)
  return chosen >= 0 ? proceed(chosen) : spin(chosen)
}

export function select(cases: readonly ChanOp<any>[]): number | undefined {
  const chosen = trySelect(cases)
  if (chosen >= 0) return proceed(chosen)
  // Of two cases on one channel, the one that joins first is chosen.
  const first = (Math.random() * cases.length) | 0
  for (let i = 0; i < cases.length; i++) {
    const op = cases[(first + i) % cases.length]
    op.cases = cases
    op.join()
  }
  return park(cases.length === 0 ? "select (no cases)" : "select")
}

function perform<T>(op: ChanOp<T>): void {
  const chan = op.chan!
  if (op.sends) return chan.put(op.value)
  op.ok = chan.hasValue()
  op.value = op.ok ? chan.take() : chan.zero()
}
