// Channels, select, timers and the order in which goroutines run.

import assert from "node:assert/strict"
import { test } from "node:test"
import * as $ from "../index.ts"

const intChan = (capacity = 0) => $.makeChan<number>(capacity, () => 0)
const milliseconds = (n: number) => BigInt(n * 1e6)
const goTest = (name: string, body: () => unknown) => test(name, () => $.enter(async () => void (await body())))

/** What time.NewTimer and time.NewTicker make. */
function timerChan(delay: number, period = 0): [$.Chan<number>, $.Timer] {
  const chan = intChan(1)
  const timer = $.newChanTimer(chan, true, () => $.trySelect([$.onSend(chan, 1)]))
  $.resetTimer(timer, milliseconds(delay), milliseconds(period))
  return [chan, timer]
}

for (const capacity of [0, 1, 3, 100]) {
  goTest(`values keep their order through a buffer of ${capacity}`, async () => {
    const chan = intChan(capacity)
    $.go(async () => {
      for (let i = 0; i < 1000; i++) $.send(chan, i) ?? (await $.wait())
      $.close(chan)
    })
    for (let i = 0; i < 1000; i++) assert.equal($.recv(chan) ?? (await $.wait()), i)
    assert.deepEqual($.recvOk(chan) ?? (await $.wait()), [0, false])
  })
}

goTest("nil is a value like any other", async () => {
  const chan = $.makeChan<object | null>(1, () => null)
  $.send(chan, null) ?? (await $.wait())
  assert.equal($.recv(chan) ?? (await $.wait()), null)
  $.go(() => $.close(chan))
  assert.equal($.recv(chan) ?? (await $.wait()), null)
})

goTest("closing a channel panics in its waiting senders", async () => {
  const chan = intChan()
  $.go(() => $.close(chan))
  await assert.rejects(async () => $.send(chan, 1) ?? (await $.wait()), { text: "send on closed channel" })
  assert.throws(() => $.close(chan), { text: "close of closed channel" })
  assert.throws(() => $.close(null), { text: "close of nil channel" })
  assert.throws(() => intChan(-1), { text: "makechan: size out of range" })
})

goTest("a select that is woken leaves its other channels", async () => {
  const [a, b] = [intChan(), intChan()]
  $.go(async () => $.send(b, 7) ?? (await $.wait()))
  const fromB = $.onRecv(b)
  assert.equal($.select([$.onRecv(a), $.onSend(a, 1), $.onRecv(null), fromB]) ?? (await $.wait()), 3)
  assert.deepEqual([fromB.value, fromB.ok], [7, true])
  assert.equal($.trySelect([$.onSend(a, 1), $.onRecv(a)]), -1)
})

test("select is fair", () => {
  const closed = intChan()
  $.close(closed)
  const counts = [0, 0, 0]
  for (let i = 0; i < 3000; i++) counts[$.trySelect([$.onRecv(closed), $.onRecv(closed), $.onRecv(closed)])]++
  assert.ok(Math.min(...counts) > 800, String(counts))
})

goTest("the newest goroutine runs first, as in Go", async () => {
  const order: number[] = []
  for (const n of [1, 2, 3]) $.go(() => order.push(n))
  $.yieldNow() ?? (await $.wait())
  assert.deepEqual(order, [3, 1, 2])
})

goTest("sleepers wake in the order of their deadlines", async () => {
  $.useFakeClock($.newFakeClock())
  const delays = Array.from({ length: 200 }, (_, i) => (i * 7919) % 200)
  const woken: bigint[] = []
  for (const delay of delays) {
    $.go(async () => {
      $.sleep(BigInt(delay)) ?? (await $.wait())
      woken.push($.nanotime())
    })
  }
  do $.waitUntilIdle() ?? (await $.wait())
  while ($.advanceClock())
  assert.deepEqual(woken, delays.sort((a, b) => a - b).map(BigInt))
})

goTest("timers and the event loop run beside a goroutine that never waits", async () => {
  let hostRan = false
  let timerRan = false
  setTimeout(() => (hostRan = true), 1)
  $.resetTimer($.newTimer(() => (timerRan = true)), milliseconds(2), 0n)
  const chan = intChan(1)
  while (!hostRan || !timerRan) {
    $.send(chan, 1) ?? (await $.wait())
    $.recv(chan) ?? (await $.wait())
  }
})

goTest("two goroutines that talk do not starve a third", async () => {
  const chan = intChan()
  let ran = false
  $.go(() => (ran = true))
  $.go(async () => {
    while (($.recvOk(chan) ?? (await $.wait()))[1]) {}
  })
  while (!ran) $.send(chan, 1) ?? (await $.wait())
  $.close(chan)
})

goTest("a stopped timer leaves no stale value", async () => {
  const [chan, timer] = timerChan(1)
  $.sleep(milliseconds(3)) ?? (await $.wait())
  assert.equal($.chanLen(chan) + $.chanCap(chan), 0)
  assert.equal($.stopTimer(timer), true)
  assert.equal($.trySelect([$.onRecv(chan)]), -1)
  assert.equal($.resetTimer(timer, milliseconds(1), 0n), false)
  assert.equal($.recv(chan) ?? (await $.wait()), 1)
  assert.equal($.stopTimer(timer), false)
})

goTest("a ticker repeats, and is not kept once nothing waits for it", async () => {
  const start = $.nanotime()
  const [chan, timer] = timerChan(2, 2)
  for (let i = 0; i < 3; i++) $.recv(chan) ?? (await $.wait())
  assert.ok($.nanotime() - start >= milliseconds(6))
  assert.equal(timer.index, -1)
})
