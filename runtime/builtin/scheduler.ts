// Goroutines and the run queue. One goroutine runs at a time: the next is
// resumed only when the running one waits or ends.

import { crash } from "./crash.ts"
import { callLater, callNextTurn, cancelCall, nanoseconds } from "./host.ts"
import { Exit, Goexit, isExiting } from "./panic.ts"
import { type Clock, realClock } from "./timer.ts"

/** How long goroutines run before the event loop gets a turn. */
const timeSlice = 5e6
/** The most operations between two looks at the clock. */
const maxCheckInterval = 64
/** How many turns a polling loop takes before others run. */
const spinsPerYield = 8
/** A host timer cannot time a shorter wait than this. */
const shortestHostWait = 2e5

let lastId = 0

export class Goroutine {
  readonly id: number = ++lastId
  /** Where its time comes from. */
  clock: Clock = currentClock()
  /** What it runs, until it starts. */
  body: (() => unknown) | null
  /** Why it waits, or empty if it can run. */
  reason = ""
  /** What `wait` gives when it resumes, or throws if `failed`. */
  result: unknown = undefined
  failed = false
  resolve: ((result: any) => void) | null = null
  reject: ((error: unknown) => void) | null = null
  nextRunnable: Goroutine | null = null
  older: Goroutine | null = null
  newer: Goroutine | null = null

  constructor(body: () => unknown) {
    this.body = body
  }
}

let current: Goroutine | null = null
/** Whether the running goroutine's next `wait` gives up the processor. */
let suspending = false
/** Runs before the queue, so that two goroutines that talk stay together. */
let runNext: Goroutine | null = null
let queueHead: Goroutine | null = null
let queueTail: Goroutine | null = null
/** Goroutines that run when no other can. */
const idleWaiters: Goroutine[] = []
let newest: Goroutine | null = null
let liveCount = 0

/** Whether nothing runs and no call of `dispatch` is on its way. */
let idle = true
let halted = false
let alarm: unknown = null
/** `startSlice`, once there is a goroutine or a timer. Code that only wakes waiters does not keep it. */
let restart: (() => void) | null = null
let onStall: (() => void) | null = null

let checkInterval = 1
let untilCheck = 1
let lastCheck = 0
let spins = 0
let sliceStart = 0
/** Timers due by this time have waited a whole slice, and fire at once. */
let overdue = 0

const settled = /*@__PURE__*/ Promise.resolve()

/** Starts `body` in a new goroutine. */
export function go(body: () => unknown): void {
  const g = new Goroutine(body)
  g.older = newest
  if (newest !== null) newest.newer = g
  newest = g
  liveCount++
  restart = startSlice
  ready(g)
}

/** Makes a waiting goroutine the next to run. Its `wait` gives `result`. */
export function ready(g: Goroutine | null, result?: unknown): void {
  const displaced = runNext
  if (displaced !== null) enqueue(displaced)
  runNext = g
  g!.reason = ""
  g!.result = result
  if (idle) leaveIdle()
}

/** Like `ready`, but behind the goroutines that can already run. */
export function readyLast(g: Goroutine | null, result?: unknown): void {
  enqueue(g!)
  g!.reason = ""
  g!.result = result
  if (idle) leaveIdle()
}

/** Like `ready`, but the goroutine's `wait` throws `error`. */
export function readyToThrow(g: Goroutine, error: unknown): void {
  g.failed = true
  readyLast(g, error)
}

/** Makes the running goroutine's next `wait` last until it is made ready. */
export function park(reason: string): undefined {
  currentGoroutine().reason = reason
  suspending = true
  return undefined
}

/** Lets every other goroutine that can run go first. */
export function yieldNow(result?: unknown): undefined {
  readyLast(currentGoroutine(), result)
  suspending = true
  return undefined
}

export function waitUntilIdle(): undefined {
  idleWaiters.push(currentGoroutine())
  return park("synctest.Run")
}

/** One turn of a loop that only another goroutine can end. Like `proceed`, but it yields far sooner. */
export function spin<T = true>(result: T = true as T): T | undefined {
  if (++spins < spinsPerYield || (runNext === null && queueHead === null)) return proceed(result)
  spins = 0
  return yieldNow(result)
}

/**
 * The result of an operation that finished at once; or, if the time slice is
 * used up, `undefined`, and `wait` gives the result after others have run.
 */
export function proceed<T>(result: T): T | undefined {
  if (--untilCheck > 0 || current === null || !sliceIsOver()) return result
  untilCheck = 0
  return yieldNow(result)
}

/** Completes an operation that gave `undefined` or `null`. */
export function wait(): Promise<never> {
  if (!suspending) return null as never
  suspending = false
  const promise = new Promise<never>(keepResolvers)
  dispatch()
  return promise
}

export function currentGoroutine(): Goroutine {
  if (current === null) throw new Error("Go code that waits must be called through $.enter")
  return current
}

export function currentClock(): Clock {
  return current === null ? realClock : current.clock
}

/** The running goroutine's number. A plain call from the host counts as 1. */
export function goroutineId(): number {
  return current?.id ?? 1
}

export function goroutineCount(): number {
  return current === null ? liveCount + 1 : liveCount
}

/** The goroutines that have not ended, oldest first. */
export function liveGoroutines(): Goroutine[] {
  const all: Goroutine[] = []
  for (let g = newest; g !== null; g = g.older) all.push(g)
  return all.reverse()
}

export function goexit(): never {
  throw new Goexit()
}

/** Sets what to call when no goroutine can run and no timer is pending. */
export function setStallHandler(handler: () => void): void {
  onStall = handler
}

export function isStalled(): boolean {
  return idle && !halted && realClock.nextTime() === Infinity
}

/** Stops all goroutines for good, on a host whose process cannot exit. */
export function halt(): void {
  halted = true
  clearAlarm()
}

/** Keeps the host's timer in step with a change to the pending timers. */
export function watchTimers(): void {
  restart = startSlice
  realClock.onFirstChange ??= () => {
    if (idle) leaveIdle()
  }
}

function keepResolvers(resolve: (result: any) => void, reject: (error: unknown) => void): void {
  current!.resolve = resolve
  current!.reject = reject
}

function enqueue(g: Goroutine): void {
  if (queueTail === null) queueHead = g
  else queueTail.nextRunnable = g
  queueTail = g
}

function dequeue(): Goroutine | null {
  let g = runNext
  if (g !== null) {
    runNext = null
    return g
  }
  g = queueHead
  if (g === null) return null
  queueHead = g.nextRunnable
  if (queueHead === null) queueTail = null
  g.nextRunnable = null
  return g
}

/** Reads the clock, less often while operations come quickly. */
function sliceIsOver(): boolean {
  const now = nanoseconds()
  checkInterval = now - lastCheck > 1e6 ? 1 : Math.min(checkInterval * 2, maxCheckInterval)
  untilCheck = checkInterval
  lastCheck = now
  return now - sliceStart > timeSlice
}

function leaveIdle(): void {
  idle = false
  clearAlarm()
  settled.then(restart)
}

function startSlice(): void {
  idle = false
  alarm = null
  lastCheck = sliceStart = nanoseconds()
  dispatch()
}

/** Gives the timers, the displaced goroutine and the event loop their turn. */
function endSlice(): void {
  const favoured = runNext
  runNext = null
  realClock.fireDue(lastCheck)
  while (realClock.fireDue(overdue)) {}
  overdue = lastCheck
  if (favoured !== null) enqueue(favoured)
  callNextTurn(startSlice)
}

/** Hands the processor to the next goroutine, which runs in a microtask. */
function dispatch(): void {
  current = null
  if (halted || isExiting()) return
  if (--untilCheck <= 0 && sliceIsOver()) return endSlice()
  let g = dequeue()
  // Timers fire one by one, so a late host does not reorder what they cause.
  while (g === null && realClock.fireDue(nanoseconds())) g = dequeue()
  g ??= idleWaiters.shift() ?? null
  if (g === null) return enterIdle()
  current = g
  if (g.body !== null) {
    settled.then(startCurrent)
    return
  }
  const result = g.result
  g.result = undefined
  if (g.failed) {
    g.failed = false
    g.reject!(result)
  } else {
    g.resolve!(result)
  }
}

function enterIdle(): void {
  const delay = realClock.nextTime() - nanoseconds()
  if (delay < shortestHostWait) return callNextTurn(startSlice)
  idle = true
  if (delay === Infinity) onStall?.()
  else alarm = callLater(startSlice, delay / 1e6)
}

function clearAlarm(): void {
  if (alarm !== null) cancelCall(alarm)
  alarm = null
}

function startCurrent(): void {
  const body = current!.body!
  current!.body = null
  let result: unknown
  try {
    result = body()
  } catch (e) {
    return void fail(e)
  }
  if (result instanceof Promise) result.then(finish, fail)
  else finish()
}

function finish(): void {
  const g = current!
  if (g.older !== null) g.older.newer = g.newer
  if (g.newer !== null) g.newer.older = g.older
  else newest = g.older
  g.older = g.newer = null
  liveCount--
  dispatch()
}

async function fail(error: unknown): Promise<void> {
  if (error instanceof Goexit) return finish()
  try {
    if (!(error instanceof Exit)) await crash(error)
  } catch (e) {
    if (!(e instanceof Exit)) throw e
  } finally {
    halt()
  }
}
