// The intrinsics behind package time: sleeping, timers and the clocks.

import type { Chan } from "./chan.ts"
import { wallMilliseconds } from "./host.ts"
import { currentClock, currentGoroutine, liveGoroutines, park, readyLast, watchTimers } from "./scheduler.ts"
import { Clock, realClock, Timer } from "./timer.ts"

export type { Timer }

/**
 * A timer that feeds a channel. It is in the heap only while a goroutine waits
 * on the channel, so an abandoned ticker is garbage and hides no deadlock.
 */
export class ChanTimer extends Timer {
  readonly chan: Chan<any>
  readonly hidesBuffer: boolean

  constructor(chan: Chan<any>, hidesBuffer: boolean, action: (lateness: number) => void) {
    super(currentClock(), action)
    this.chan = chan
    this.hidesBuffer = hidesBuffer
  }

  override isWatched(): boolean {
    return this.chan.receivers.first !== null
  }

  /** Fires if it is due, before the channel is read. */
  catchUp(): void {
    if (this.when === Infinity) return
    const now = this.clock.now()
    if (this.when <= now) this.fire(now)
  }
}

export function nanotime(): bigint {
  return BigInt(currentClock().now())
}

/** How far the wall clock is ahead of the monotonic one, in nanoseconds. */
let wallOffset = 0n
let wallOffsetMilliseconds = 0

/** The time since 1970 in nanoseconds, for a reading of `nanotime`. */
export function walltime(monotonic: bigint): bigint {
  // The host's wall clock counts milliseconds. The monotonic clock gives the
  // fraction, and the two are aligned again only if the wall clock is set.
  const offset = wallMilliseconds() - Number(monotonic) / 1e6
  if (Math.abs(offset - wallOffsetMilliseconds) > 250) {
    wallOffsetMilliseconds = offset
    wallOffset = BigInt(Math.round(offset * 1e3)) * 1000n
  }
  return monotonic + wallOffset
}

export function sleep(duration: bigint): undefined {
  const sleeper = currentGoroutine()
  new Timer(sleeper.clock, () => readyLast(sleeper)).set(sleeper.clock.now() + Number(duration), 0)
  return park("sleep")
}

export function newTimer(action: (() => void) | null): Timer {
  watchTimers()
  return new Timer(currentClock(), () => action!())
}

export function newChanTimer<T>(
  chan: Chan<T> | null,
  hidesBuffer: boolean,
  action: ((lateness: bigint) => void) | null,
): Timer {
  watchTimers()
  return (chan!.timer = new ChanTimer(chan!, hidesBuffer, (lateness) => action!(BigInt(Math.round(lateness)))))
}

/** Sets a timer, and says whether it had yet to deliver. */
export function resetTimer(timer: Timer | null, delay: bigint, period: bigint): boolean {
  const pending = stopTimer(timer)
  timer!.set(timer!.clock.now() + Math.max(Number(delay), 0), Number(period))
  return pending
}

/** Stops a timer, and says whether it had yet to deliver. */
export function stopTimer(timer: Timer | null): boolean {
  if (timer instanceof ChanTimer && !timer.hidesBuffer) timer.catchUp()
  let pending = timer!.when !== Infinity
  timer!.set(Infinity, 0)
  if (timer instanceof ChanTimer && timer.hidesBuffer && timer.chan.count > 0) {
    timer.chan.shift()
    pending = true
  }
  return pending
}

/** The clock of a testing/synctest bubble. */
export class FakeClock extends Clock {
  time = 0

  override now(): number {
    return this.time
  }
}

export function newFakeClock(): FakeClock {
  return new FakeClock()
}

export function currentFakeClock(): FakeClock | null {
  const clock = currentClock()
  return clock === realClock ? null : (clock as FakeClock)
}

export function useFakeClock(clock: FakeClock | null): void {
  currentGoroutine().clock = clock ?? realClock
}

export function advanceClock(): boolean {
  const clock = currentFakeClock()!
  if (clock.nextTime() === Infinity) return false
  clock.time = Math.max(clock.time, clock.nextTime())
  while (clock.fireDue(clock.time)) {}
  return true
}

export function clockUsers(): number {
  return liveGoroutines().filter((g) => g.clock === currentClock()).length
}
