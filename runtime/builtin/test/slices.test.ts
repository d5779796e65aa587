// Slices, arrays and strings. Capacities and messages are those of Go 1.26.

import assert from "node:assert/strict"
import { test } from "node:test"
import * as $ from "../index.ts"
import { elements, panics, Point, points } from "./support.ts"

function capacities<T>(elems: $.Elems<T>, zero: T, count: number): number[] {
  const seen = new Set<number>()
  for (let s = $.nilSlice; s.len < count; seen.add(s.cap)) s = elems.append(s, zero)
  return [...seen]
}

test("append grows by Go's size classes", () => {
  assert.deepEqual(capacities($.bytes, 0, 2000), [8, 16, 32, 64, 128, 256, 512, 896, 1408, 2048])
  assert.deepEqual(capacities($.ints, 0, 6000).slice(9), [512, 848, 1280, 1792, 2560, 3408, 5120, 7168])
  assert.deepEqual(capacities($.strings, "", 1000), [1, 2, 4, 8, 16, 32, 71, 143, 303, 591, 1023])
})

test("bounds errors name the bounds that Go names", () => {
  const s = $.ints.make(2, 4)
  const bounds = "runtime error: slice bounds out of range "
  panics(() => $.index(s, 2), "runtime error: index out of range [2] with length 2")
  panics(() => $.index(s, -1), "runtime error: index out of range [-1]")
  panics(() => $.index(s, $.wide(2n ** 60n)), "runtime error: index out of range [1152921504606846976] with length 2")
  panics(() => $.slice(s, 0, 5), bounds + "[:5] with capacity 4")
  panics(() => $.sliceFrom(s, 5), bounds + "[5:2]")
  panics(() => $.sliceFrom(s, -1), bounds + "[-1:]")
  panics(() => $.slice3(s, 0, 1, 5), bounds + "[::5] with capacity 4")
  panics(() => $.slice3(s, 0, 3, 2), bounds + "[:3:2]")
  panics(() => $.slice3(s, 2, 1, 2), bounds + "[2:1:]")
  panics(() => $.substring("abc", 0, 5), bounds + "[:5] with length 3")
  panics(() => $.ints.make(-1), "runtime error: makeslice: len out of range")
  panics(() => $.ints.make(1, $.wide(2n ** 60n)), "runtime error: makeslice: cap out of range")
})

test("nil stays nil only where nothing is added", () => {
  assert.ok($.isNilSlice($.slice($.nilSlice, 0, 0)))
  assert.ok($.isNilSlice($.ints.appendSlice($.nilSlice, $.ints.of([]))))
  assert.ok(!$.isNilSlice($.bytes.make(0)))
  assert.ok(!$.isNilSlice($.stringToBytes("")))
})

test("copy handles overlap in both directions, at any length", () => {
  for (const elems of [$.bytes, $.int32s, $.ints]) {
    for (const count of [3, 100]) {
      const values = Array.from({ length: count + 1 }, (_, i) => i)
      const [up, down] = [elems.of([...values]), elems.of([...values])]
      assert.equal(elems.copy($.sliceFrom(up, 1), up), count)
      assert.deepEqual(elements(up), [0, ...values.slice(0, -1)])
      elems.copy(down, $.sliceFrom(down, 1))
      assert.deepEqual(elements(down), [...values.slice(1), count])
    }
  }
})

test("short slices that share an array do not touch each other", () => {
  const [a, b] = [$.bytes.make(8), $.bytes.make(8)]
  $.bytes.appendEach(a, [1, 2, 3])
  assert.deepEqual(elements(b), [0, 0, 0, 0, 0, 0, 0, 0])
})

test("a pointer to a struct element follows the array, not the slice", () => {
  const s = points.appendEach(points.make(0, 2), [new Point(1), new Point(2)])
  const second = s.array[1]
  points.append($.slice(s, 0, 1), new Point(7))
  assert.equal(second.x, 7)
  const grown = points.append(s, new Point(3))
  second.x = 9
  assert.deepEqual(elements(points.slice(grown, 1, 4)), [new Point(7), new Point(3), new Point()])
})

test("a pointer to an array shares the slice's elements", () => {
  const s = $.ints.of([1, 2, 3, 4])
  const pointer = $.sliceToArray($.sliceFrom(s, 1), 2)
  $.ints.storeArray(pointer, [8, 9])
  assert.deepEqual(elements(s), [1, 8, 9, 4])
  assert.deepEqual($.loadArray(pointer, 2), [8, 9])
  assert.ok($.pointerEqual(pointer, new $.ArrayRef(s.array, 1)))
})

test("strings keep every byte, at any length", () => {
  for (const length of [0, 1, 5, 6, 7, 12, 13, 49, 9000]) {
    const text = Array.from({ length }, (_, i) => String.fromCharCode((i * 37 + 128) & 255)).join("")
    assert.equal($.bytesToString($.appendString($.stringToBytes(text), text)), text + text)
  }
})

test("invalid UTF-8 decodes one byte at a time", () => {
  const runes = (text: string) => elements($.stringToRunes(text))
  assert.deepEqual(runes($.fromJSString("aé€😀")), [0x61, 0xe9, 0x20ac, 0x1f600])
  assert.deepEqual(runes($.fromJSString("\ud83da\ude00")), [0xfffd, 0x61, 0xfffd])
  for (const bad of ["\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"]) {
    assert.deepEqual(runes(bad), new Array(bad.length).fill(0xfffd))
  }
  assert.equal($.toJSString($.runesToString($.int32s.of([0x1f600, 0xd800, -1]))), "😀\ufffd\ufffd")
})
