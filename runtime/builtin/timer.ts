// Clocks and their pending timers. Times are in nanoseconds.

import { nanoseconds } from "./host.ts"

let lastSequence = 0

export class Timer {
  readonly clock: Clock
  /** Told how late it is. It must not wait. */
  readonly action: (lateness: number) => void
  /** When it is due, or `Infinity` if it is stopped. */
  when = Infinity
  /** The time between firings, or 0 to fire once. */
  period = 0
  /** Orders timers that are due together. */
  sequence = 0
  /** Its place in the clock's heap, or -1. */
  index = -1

  constructor(clock: Clock, action: (lateness: number) => void) {
    this.clock = clock
    this.action = action
  }

  /** Whether anything needs it to fire on time. */
  isWatched(): boolean {
    return true
  }

  set(when: number, period: number): void {
    this.clock.remove(this)
    this.when = when
    this.period = period
    this.sequence = ++lastSequence
    this.reschedule()
  }

  /** Joins or leaves the heap, after a change to `when` or `isWatched`. */
  reschedule(): void {
    if (this.when !== Infinity && this.isWatched()) this.clock.add(this)
    else this.clock.remove(this)
  }

  fire(now: number): void {
    const lateness = now - this.when
    const period = this.period
    // A ticker that has fallen behind skips the ticks that it missed.
    this.set(period > 0 ? now + period - (lateness % period) : Infinity, period)
    this.action(lateness)
  }

  precedes(other: Timer): boolean {
    return this.when < other.when || (this.when === other.when && this.sequence < other.sequence)
  }
}

export class Clock {
  private readonly heap: Timer[] = []
  /** Called when the earliest timer changes. */
  onFirstChange: (() => void) | null = null

  now(): number {
    return nanoseconds()
  }

  nextTime(): number {
    return this.heap.length === 0 ? Infinity : this.heap[0].when
  }

  /** Fires the earliest timer if it is due by `now`, and says whether it was. */
  fireDue(now: number): boolean {
    if (this.nextTime() > now) return false
    this.heap[0].fire(now)
    return true
  }

  add(timer: Timer): void {
    if (timer.index >= 0) return
    this.place(timer, this.heap.push(timer) - 1)
    if (timer.index === 0) this.onFirstChange?.()
  }

  remove(timer: Timer): void {
    const index = timer.index
    if (index < 0) return
    timer.index = -1
    const last = this.heap.pop()!
    if (last !== timer) this.place(last, index)
    if (index === 0) this.onFirstChange?.()
  }

  /** Puts `timer` in order, starting from the vacant place `index`. */
  private place(timer: Timer, index: number): void {
    const heap = this.heap
    while (index > 0 && timer.precedes(heap[(index - 1) >> 1])) index = this.move((index - 1) >> 1, index)
    for (let child = 2 * index + 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && heap[child + 1].precedes(heap[child])) child++
      if (!heap[child].precedes(timer)) break
      index = this.move(child, index)
    }
    heap[index] = timer
    timer.index = index
  }

  /** Fills a vacant place, and gives the one that is vacant now. */
  private move(from: number, to: number): number {
    this.heap[to] = this.heap[from]
    this.heap[to].index = to
    return from
  }
}

export const realClock: Clock = /*@__PURE__*/ new Clock()
