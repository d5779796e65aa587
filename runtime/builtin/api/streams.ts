// The forms of iterators, channels and contexts.

import { type Chan, close, makeChan, recvOk, send } from "../chan.ts"
import { enter } from "../program.ts"
import { go, wait } from "../scheduler.ts"
import { hostPanic, isAsync, waitForHost } from "./callbacks.ts"
import { escaped, inGo } from "./calls.ts"
import { Foreign, foreignType } from "./errors.ts"
import { type Form, lazily, Mismatch } from "./form.ts"
import { keptToGo } from "./structs.ts"

/** Yields the arguments of each call of `yield`, and is told what that returns. */
export type Steps<Result = void> = Generator<any[], Result, boolean>
type Seq = ((yield_: (...values: any[]) => any) => unknown) & { $steps?: () => Steps }

/** Gives a Go iterator a second form, which JavaScript can pause. */
export function pausable<F extends Function>(seq: F, steps: () => Steps): F {
  return Object.assign(seq, { $steps: steps })
}

/** The steps of any iterator. One that cannot be paused runs to its end first. */
export function* stepsOf(seq: any): Steps {
  if (seq.$steps !== undefined) return yield* seq.$steps()
  const all: any[][] = []
  seq((...values: any[]) => all.push(values) > 0)
  for (const values of all) if (!(yield values)) return
}

/** Runs a loop over an iterator, whose body may itself pause. */
export function* rangeOver(seq: any, body: (...values: any[]) => Steps<boolean>): Steps {
  const steps = stepsOf(seq)
  let step = steps.next()
  try {
    while (!step.done) step = steps.next(yield* body(...step.value))
  } catch (e) {
    // Its deferred calls run, as they do for a panic in the body of the loop.
    if (step.done) throw e
    steps.throw(e)
  }
}

function* iterate(seq: Seq, toJS: (values: any[]) => unknown): Generator<unknown> {
  const steps = stepsOf(seq)
  let step = inGo(() => steps.next())
  try {
    for (; !step.done; step = inGo(() => steps.next(true))) yield toJS(step.value)
  } finally {
    if (!step.done) inGo(() => steps.next(false))
  }
}

/** Go does not wait for the consumer, so what it yields meanwhile is queued. */
async function* iterateAsync(seq: Seq, toJS: (values: any[]) => unknown): AsyncGenerator<unknown> {
  let queue: any[][] = []
  let wanted = true
  let ended = false
  let wake = () => {}
  const finished = enter(() => seq((...values) => (queue.push(values), wake(), wanted))).then(
    () => null,
    (thrown) => [escaped(thrown)],
  )
  finished.then(() => ((ended = true), wake()))
  try {
    while (!ended || queue.length > 0) {
      if (queue.length === 0) await new Promise<void>((resolve) => (wake = resolve))
      const batch = queue
      queue = []
      for (const values of batch) yield toJS(values)
    }
    const failure = await finished
    if (failure !== null) throw failure[0]
  } finally {
    wanted = false
  }
}

/** iter.Seq has one part, and iter.Seq2 two. */
export function seqForm(parts: Form[], suspends: boolean = false): Form {
  const toJS = (values: any[]) => (parts.length === 1 ? parts[0].toJS(values[0]) : parts.map((p, i) => p.toJS(values[i])))
  const toGo = (item: any) => parts.map((p, i) => keptToGo(p, parts.length === 1 ? item : item?.[i], "an iterable's item"))
  return {
    toGo(iterable) {
      if (iterable === null || iterable === undefined) return null
      if (typeof iterable[Symbol.iterator] !== "function") throw new Mismatch("an iterable", iterable)
      function* steps(): Steps {
        let inGo = false
        try {
          for (const item of iterable) {
            const values = toGo(item)
            inGo = true
            if (!(yield values)) return
            inGo = false
          }
        } catch (e) {
          throw inGo ? e : hostPanic(e)
        }
      }
      const drive = (all: Steps, yield_: Function, goOn?: boolean): unknown => {
        for (let step; !(step = all.next(goOn!)).done; ) {
          const result = yield_(...step.value)
          if (result instanceof Promise) return result.then((more) => drive(all, yield_, more))
          goOn = result
        }
      }
      return pausable((yield_: Function) => drive(steps(), yield_), steps)
    },
    toJS(seq) {
      if (seq === null) return null
      if (!suspends) return { [Symbol.iterator]: () => iterate(seq, toJS) }
      return {
        async *[Symbol.asyncIterator]() {
          yield* isAsync(seq) ? iterateAsync(seq, toJS) : iterate(seq, toJS)
        },
      }
    },
  }
}

export interface Channel<T> extends AsyncIterable<T> {
  send(value: T): Promise<void>
  close(): void
}

const channelTwins = /*@__PURE__*/ new WeakMap<object, object>()

/** Starts a goroutine that sends all that the iterable gives, and then closes the channel. */
function feed(source: any, elem: Form, zero: () => unknown): Chan<unknown> {
  const chan = makeChan(0, zero)
  const items = (async function* () {
    yield* source
  })()
  go(async () => {
    try {
      for (;;) {
        const [next] = (await waitForHost(items.next())) as [IteratorResult<unknown>]
        if (next.done) return close(chan)
        send(chan, keptToGo(elem, next.value, "an iterable's item")) ?? (await wait())
      }
    } catch (e) {
      throw hostPanic(e)
    }
  })
  return chan
}

export function chanForm(elem: Form, zero: () => unknown, onlyReceives: boolean): Form {
  const inGoroutine = <T>(body: () => Promise<T>) => enter(body).catch((e) => Promise.reject(escaped(e)))
  return {
    toGo(value) {
      if (value === null || value === undefined) return null
      if (value.$chan !== undefined) return value.$chan
      if (onlyReceives && (value[Symbol.asyncIterator] ?? value[Symbol.iterator])) return feed(value, elem, zero)
      throw new Mismatch(onlyReceives ? "an iterable" : "a channel that Go made", value)
    },
    toJS(chan: Chan<unknown> | null) {
      if (chan === null) return null
      if (channelTwins.has(chan)) return channelTwins.get(chan)
      const channel: Channel<unknown> = {
        async *[Symbol.asyncIterator]() {
          for (;;) {
            const [value, open] = await inGoroutine(async () => recvOk(chan) ?? (await wait()))
            if (!open) return
            yield elem.toJS(value)
          }
        },
        async send(value) {
          const message = keptToGo(elem, value, "send: value")
          await inGoroutine(async () => send(chan, message) ?? (await wait()))
        },
        close: () => inGo(() => close(chan)),
      }
      channelTwins.set(chan, Object.defineProperty(channel, "$chan", { value: chan }))
      return channel
    },
  }
}

const contextTwins = /*@__PURE__*/ new WeakMap<object, any>()

export interface ContextSpec {
  /** The keys of Deadline, Done, Err and Value. */
  keys: string[]
  noDeadline(): unknown
  background(): unknown
  canceled(): unknown
  deadlineExceeded(): unknown
}

/** context.Context, as an AbortSignal. */
export function contextForm(spec: ContextSpec): Form {
  const [deadline, done, err, value] = spec.keys
  const pair = (signal: AbortSignal, context: object) => void contextTwins.set(signal, context).set(context, signal)
  const adapt = lazily(() =>
    foreignType({
      [deadline]: spec.noDeadline,
      [done](this: Foreign) {
        return this.$js.closed
      },
      [err](this: Foreign) {
        const { aborted, reason } = this.$js.signal
        return !aborted ? null : reason?.name === "TimeoutError" ? spec.deadlineExceeded() : spec.canceled()
      },
      [value]: () => null,
    }),
  )
  return {
    toGo(signal) {
      if (signal === null || signal === undefined) return spec.background()
      if (!(signal instanceof AbortSignal)) throw new Mismatch("an AbortSignal", signal)
      if (!contextTwins.has(signal)) {
        const closed = makeChan(0, () => new Foreign())
        if (signal.aborted) close(closed)
        else signal.addEventListener("abort", () => close(closed), { once: true })
        pair(signal, adapt()({ signal, closed }))
      }
      return contextTwins.get(signal)
    },
    toJS(context) {
      if (context === null) return null
      if (!contextTwins.has(context)) {
        const controller = new AbortController()
        go(async () => {
          const closed = await context[done]()
          if (closed === null) return
          recvOk(closed) ?? (await wait())
          controller.abort()
        })
        pair(controller.signal, context)
      }
      return contextTwins.get(context)
    },
  }
}
