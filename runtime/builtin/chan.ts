// Channels. A value passes straight to a goroutine that is already waiting.

import { plainError } from "./panic.ts"
import { currentGoroutine, type Goroutine, park, proceed, ready, readyLast, readyToThrow } from "./scheduler.ts"
import type { ChanTimer } from "./time.ts"

/** A send or a receive that is a case of a `select`, or that has to wait. */
export class ChanOp<T> {
  readonly chan: Chan<T> | null
  readonly sends: boolean
  /** What is to be sent, or what was received. */
  value: T
  /** Whether a received value came from a send. */
  ok = false
  /** For a lone receive, whether its result is the pair of value and `ok`. */
  wantsPair = false
  /** The cases of the `select` that it waits in. */
  cases: readonly ChanOp<any>[] | null = null
  goroutine: Goroutine | null = null
  previous: ChanOp<T> | null = null
  next: ChanOp<T> | null = null

  constructor(chan: Chan<T> | null, sends: boolean, value: T) {
    this.chan = chan
    this.sends = sends
    this.value = value
  }

  /** Joins its channel's queue, for the running goroutine. */
  join(): void {
    const chan = this.chan
    if (chan === null) return
    this.goroutine = currentGoroutine()
    if (this.sends) chan.senders.push(this)
    else chan.receivers.push(this)
    chan.timer?.reschedule()
  }

  /** Ends the wait, and gives the result for the goroutine. */
  complete(): unknown {
    const cases = this.cases
    if (cases === null) {
      this.leave()
      return this.sends ? true : this.wantsPair ? [this.value, this.ok] : this.value
    }
    let chosen = 0
    for (let i = 0; i < cases.length; i++) {
      cases[i].leave()
      if (cases[i] === this) chosen = i
    }
    return chosen
  }

  private leave(): void {
    const chan = this.chan
    if (chan === null) return
    if (this.sends) chan.senders.remove(this)
    else chan.receivers.remove(this)
    chan.timer?.reschedule()
  }
}

class WaitQueue<T> {
  first: ChanOp<T> | null = null
  last: ChanOp<T> | null = null

  push(op: ChanOp<T>): void {
    op.previous = this.last
    if (this.last === null) this.first = op
    else this.last.next = op
    this.last = op
  }

  remove(op: ChanOp<T>): void {
    if (op.previous === null) this.first = op.next
    else op.previous.next = op.next
    if (op.next === null) this.last = op.previous
    else op.next.previous = op.previous
    op.previous = op.next = null
  }
}

export class Chan<T> {
  readonly capacity: number
  readonly zero: () => T
  /** A ring whose length is a power of two. It grows as it fills. */
  private ring: (T | undefined)[] = []
  private head = 0
  count = 0
  closed = false
  readonly senders: WaitQueue<T> = new WaitQueue()
  readonly receivers: WaitQueue<T> = new WaitQueue()
  timer: ChanTimer | null = null

  constructor(capacity: number, zero: () => T) {
    this.capacity = capacity
    this.zero = zero
  }

  canSend(): boolean {
    return this.count < this.capacity || this.receivers.first !== null || this.closed
  }

  /** Sends, where `canSend` holds. */
  put(value: T): void {
    if (this.closed) throw sendOnClosed()
    const receiver = this.receivers.first
    if (receiver === null) return this.push(value)
    receiver.value = value
    receiver.ok = true
    ready(receiver.goroutine, receiver.complete())
  }

  /** Whether a value that was sent can be received at once. */
  hasValue(): boolean {
    this.timer?.catchUp()
    return this.count > 0 || this.senders.first !== null
  }

  /** Receives, where `hasValue` holds. */
  take(): T {
    const sender = this.senders.first
    if (sender === null) return this.shift()
    let value = sender.value
    if (this.count > 0) {
      value = this.shift()
      this.push(sender.value)
    }
    ready(sender.goroutine, sender.complete())
    return value
  }

  /** Removes the oldest buffered value. */
  shift(): T {
    const { ring, head } = this
    const value = ring[head] as T
    ring[head] = undefined
    this.head = (head + 1) & (ring.length - 1)
    this.count--
    return value
  }

  private push(value: T): void {
    if (this.count === this.ring.length) this.grow()
    this.ring[(this.head + this.count++) & (this.ring.length - 1)] = value
  }

  private grow(): void {
    const { ring, head, count } = this
    const larger = new Array<T | undefined>(count === 0 ? 1 : count * 2).fill(undefined)
    for (let i = 0; i < count; i++) larger[i] = ring[(head + i) & (count - 1)]
    this.ring = larger
    this.head = 0
  }
}

/** The most bytes that Go can allocate, less a channel's header. */
const maxBufferSize = 2 ** 48 - 112

function sendOnClosed(): unknown {
  return plainError("send on closed channel")
}

/** The element's size in Go is needed only if the capacity may be huge. */
export function makeChan<T>(capacity: number, zero: () => T, elemSize = 0): Chan<T> {
  if (capacity < 0 || Number(capacity) * elemSize > maxBufferSize) throw plainError("makechan: size out of range")
  return new Chan(capacity, zero)
}

// A timer's channel has a buffer, but as a rule behaves as if it had none.

export function chanLen(chan: Chan<any> | null): number {
  chan?.timer?.catchUp()
  return chan === null || chan.timer?.hidesBuffer ? 0 : chan.count
}

export function chanCap(chan: Chan<any> | null): number {
  return chan === null || chan.timer?.hidesBuffer ? 0 : chan.capacity
}

export function send<T>(chan: Chan<T> | null, value: T): true | undefined {
  if (chan === null) return park("chan send (nil chan)")
  if (chan.canSend()) {
    chan.put(value)
    return proceed(true)
  }
  new ChanOp(chan, true, value).join()
  return park("chan send")
}

export function recv<T>(chan: Chan<T> | null): T | undefined {
  if (chan !== null) {
    if (chan.hasValue()) return proceed(chan.take())
    if (chan.closed) return proceed(chan.zero())
  }
  return waitToReceive(chan, false)
}

export function recvOk<T>(chan: Chan<T> | null): [T, boolean] | undefined {
  if (chan !== null) {
    if (chan.hasValue()) return proceed([chan.take(), true])
    if (chan.closed) return proceed([chan.zero(), false])
  }
  return waitToReceive(chan, true)
}

function waitToReceive<T>(chan: Chan<T> | null, wantsPair: boolean): undefined {
  if (chan === null) return park("chan receive (nil chan)")
  const op = new ChanOp(chan, false, undefined as T)
  op.wantsPair = wantsPair
  op.join()
  return park("chan receive")
}

export function close(chan: Chan<any> | null): void {
  if (chan === null) throw plainError("close of nil channel")
  if (chan.closed) throw plainError("close of closed channel")
  chan.closed = true
  for (let op = chan.receivers.first; op !== null; op = chan.receivers.first) {
    op.value = chan.zero()
    readyLast(op.goroutine!, op.complete())
  }
  for (let op = chan.senders.first; op !== null; op = chan.senders.first) {
    op.complete()
    readyToThrow(op.goroutine!, sendOnClosed())
  }
}
