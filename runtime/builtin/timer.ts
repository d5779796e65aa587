// The heap of pending timers. Times are nanoseconds on the monotonic clock.

let lastSequence = 0
let onFirstChanged: (() => void) | null = null
const heap: Timer[] = []

export class Timer {
  /** When it is due, or `Infinity` if it is stopped. */
  when = Infinity
  /** The time between firings, or 0 to fire once. */
  period = 0
  /** Orders timers that are due together. */
  sequence = 0
  /** Its place in the heap, or -1. */
  index = -1
  /** Told how late it is. It must not wait. */
  readonly action: (lateness: number) => void

  constructor(action: (lateness: number) => void) {
    this.action = action
  }

  /** Whether anything needs it to fire on time. */
  isWatched(): boolean {
    return true
  }

  set(when: number, period: number): void {
    this.unschedule()
    this.when = when
    this.period = period
    this.sequence = ++lastSequence
    this.reschedule()
  }

  /** Joins or leaves the heap, after a change to `when` or `isWatched`. */
  reschedule(): void {
    if (this.when === Infinity || !this.isWatched()) return this.unschedule()
    if (this.index >= 0) return
    place(this, heap.length)
    if (this.index === 0) onFirstChanged?.()
  }

  fire(now: number): void {
    const lateness = now - this.when
    const period = this.period
    // A ticker that has fallen behind skips the ticks that it missed.
    this.set(period > 0 ? now + period - (lateness % period) : Infinity, period)
    this.action(lateness)
  }

  private unschedule(): void {
    const index = this.index
    if (index < 0) return
    this.index = -1
    const last = heap.pop()!
    if (last !== this) place(last, index)
    if (index === 0) onFirstChanged?.()
  }
}

/** Sets what to call when the earliest timer changes. */
export function onFirstTimerChange(handler: () => void): void {
  onFirstChanged = handler
}

export function nextTimerTime(): number {
  return heap.length === 0 ? Infinity : heap[0].when
}

/** Fires the earliest timer if it is due by `now`, and says whether it was. */
export function fireDueTimer(now: number): boolean {
  if (nextTimerTime() > now) return false
  heap[0].fire(now)
  return true
}

function precedes(a: Timer, b: Timer): boolean {
  return a.when < b.when || (a.when === b.when && a.sequence < b.sequence)
}

/** Puts `timer` in the heap, starting from the vacant place `index`. */
function place(timer: Timer, index: number): void {
  if (index === heap.length) heap.push(timer)
  while (index > 0 && precedes(timer, heap[(index - 1) >> 1])) {
    index = moveInto(index, (index - 1) >> 1)
  }
  for (let child = 2 * index + 1; child < heap.length; child = 2 * index + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++
    if (!precedes(heap[child], timer)) break
    index = moveInto(index, child)
  }
  heap[index] = timer
  timer.index = index
}

function moveInto(vacant: number, from: number): number {
  heap[vacant] = heap[from]
  heap[vacant].index = vacant
  return from
}
