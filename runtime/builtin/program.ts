// The ways into Go code: a program's entry point, and calls from the host.

import { loadHost, onEventLoopEmpty, writeStderr } from "./host.ts"
import { Exit, exitProgram, fatalDeadlock, Goexit } from "./panic.ts"
import { go, type Goroutine, halt, isStalled, liveGoroutines, setStallHandler } from "./scheduler.ts"
import { waitingStack } from "./stack.ts"

/** How many host callbacks could still wake a goroutine. */
let hostHolds = 0
let mainCalledGoexit = false

/** Runs a program, and ends the process when `body` returns. */
export function main(body: () => unknown): void {
  setStallHandler(() => {
    if (hostHolds === 0) reportDeadlock()
    else onEventLoopEmpty(reportIfStalled)
  })
  loadHost(() =>
    go(async () => {
      try {
        await body()
      } catch (e) {
        mainCalledGoexit = e instanceof Goexit
        throw e
      }
      exitProgram(0)
    }),
  )
}

/** Like `main`, for a program with one goroutine that never waits. `fail` reports a crash, if one can happen. */
export function mainAlone(body: () => void, fail?: (thrown: unknown) => unknown): void {
  loadHost(async () => {
    try {
      try {
        body()
      } catch (e) {
        if (fail === undefined) throw e
        await fail(e)
      }
      exitProgram(0)
    } catch (e) {
      if (!(e instanceof Exit)) throw e
    }
  })
}

/** Runs `body` in a new goroutine. A panic rejects the promise. */
export function enter<T>(body: () => T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) =>
    go(async () => {
      try {
        resolve(await body())
      } catch (e) {
        reject(e)
      }
    }),
  )
}

/** Counts host callbacks that are live, whose wait is not a deadlock. */
export function holdForHost(change: number): void {
  hostHolds += change
}

/** Stands for `park` where no other goroutine can end the wait. */
export function deadlock(reason: string): never {
  return fatalDeadlock(`goroutine waits in ${reason} for a lock that it holds`)
}

function reportIfStalled(): void {
  if (isStalled()) reportDeadlock()
}

async function reportDeadlock(): Promise<void> {
  halt()
  const goroutines = liveGoroutines()
  const cause =
    mainCalledGoexit && goroutines.length === 0
      ? "no goroutines (main called runtime.Goexit)"
      : "all goroutines are asleep"
  writeStderr(`fatal error: ${cause} - deadlock!\n`)
  for (const g of goroutines) writeStderr(await describeWait(g))
  try {
    exitProgram(2)
  } catch (e) {
    if (!(e instanceof Exit)) throw e
  }
}

async function describeWait(g: Goroutine): Promise<string> {
  return `\ngoroutine ${g.id} [${g.reason}]:\n${await waitingStack(g.resolve!)}`
}
