// Package unsafe, with the results of a little-endian 64-bit target.

import assert from "node:assert/strict"
import { test } from "node:test"
import * as $ from "../index.ts"
import { elements, Point, points, pointType } from "./support.ts"

function cast(pointer: unknown, from: $.Type, to: $.Type, offset: number = 0): any {
  return $.unsafeTo($.unsafeAdd($.unsafeFrom(pointer, from), offset), to)
}

test("an offset reaches a field, and the first field leads back", () => {
  const point = new Point(1, 2)
  cast(point, pointType(), $.float64Type(), 8).value = 5
  assert.equal(point.y, 5)
  const first = new $.FieldRef(point, "x")
  assert.equal(cast(first, $.intType(), pointType()), point)
  assert.ok($.unsafeEqual($.unsafeFrom(point, pointType()), $.unsafeFrom(first, $.intType())))
})

test("numbers are read and written as other numbers", () => {
  const float = new $.VarRef(1.5)
  assert.equal(cast(float, $.float64Type(), $.uint64Type()).value, 0x3ff8000000000000n)
  const bytes = cast(float, $.float64Type(), $.arrayType($.uint8Type(), 8))
  bytes.array[bytes.offset + 7] |= 0x80
  assert.equal(float.value, -1.5)
})

test("bytes are seen as words in place", () => {
  const bytes = $.bytes.of([1, 0, 0, 0, 2, 0, 0, 0, 3])
  const data = $.unsafeSliceData(bytes, $.uint8Type())
  const words = $.unsafeSlice<number>(cast(data, $.uint8Type(), $.uint32Type()), 2, $.uint32Type())
  words.array[words.offset + 1]++
  assert.deepEqual(elements(words), [1, 3])
  assert.equal(cast(data, $.uint8Type(), $.uint32Type(), 1).value, 0x03000000)
})

test("strings and byte slices stand for each other", () => {
  const bytes = $.stringToBytes("zero copy")
  assert.equal(cast(new $.VarRef(bytes), $.sliceType($.uint8Type()), $.stringType()).value, "zero copy")
  assert.equal($.unsafeString($.unsafeSliceData($.sliceFrom(bytes, 5), $.uint8Type()), 4), "copy")
  assert.deepEqual(elements($.unsafeSlice($.unsafeStringData("AB"), 2, $.uint8Type())), [65, 66])
})

test("address arithmetic moves between elements", () => {
  const s = points.of([new Point(1), new Point(2)])
  const first = $.unsafeFrom($.unsafeSliceData(s, pointType()), pointType())
  assert.equal($.unsafeTo($.unsafeAdd(first, 16), pointType()), s.array[1])
  const ints = $.ints.of([10, 20, 30])
  const address = $.unsafeAddress($.unsafeFrom(new $.ElemRef(ints.array, 0), $.intType()))
  assert.equal($.unsafeTo($.unsafeFromAddress(address + 16), $.intType()).value, 30)
})
