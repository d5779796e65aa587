// Descriptors, interface values and maps.

import assert from "node:assert/strict"
import { test } from "node:test"
import * as $ from "../index.ts"
import { panics, Point, pointType } from "./support.ts"

const stringer = $.interfaceType({ name: "fmt.Stringer", pkg: "fmt", keys: ["String"] })

test("identical unnamed types share a descriptor, even through a cycle", () => {
  const list: () => $.Type = $.lazyType(() => $.sliceType(tree()))
  const tree = $.namedType({ name: "main.Tree", pkg: "main", underlying: list })
  assert.equal(list(), $.sliceType(tree()))
  assert.equal(tree().elem, tree())
  const type = $.funcType([$.chanType($.chanType(tree(), 1), 3), list()], [$.intType(), $.anyType()], true)
  assert.equal($.typeText(type), "func(chan (<-chan main.Tree), ...main.Tree) (int, interface {})")
})

test("a pointer to a struct is its own interface value, and nil is a box", () => {
  const type = $.pointerType(pointType())
  const point = new Point(3)
  assert.equal($.box(type, point), point)
  assert.equal($.box(type, point).String(), "x=3")
  assert.equal($.box(type, null).String(), "nil")
  assert.ok($.interfaceEqual($.box(type, null), $.box(type, null)))
  assert.ok($.implementsType(point, stringer()))
  assert.ok(!$.implementsType($.box(pointType(), point), stringer()))
})

test("failed assertions and comparisons read as Go's", () => {
  panics(() => $.assertType("s", $.intType()), "interface conversion: interface {} is string, not int")
  panics(() => $.assertInterface(null, stringer()), "interface conversion: interface is nil, not fmt.Stringer")
  panics(() => $.assertInterface(1, stringer()), "interface conversion: int is not fmt.Stringer: missing method String")
  const slice = $.box($.sliceType($.intType()), $.nilSlice)
  panics(() => $.interfaceEqual(slice, slice), "runtime error: comparing uncomparable type []int")
  panics(() => $.emptyMap($.anyType()).get(slice), "hash of unhashable type: []int")
  panics(() => $.makeHashMap($.anyType()).set(slice, 1), "runtime error: hash of unhashable type []int")
})

test("keys are equal as in Go", () => {
  const floats = $.makeHashMap($.float64Type(), [[NaN, 1], [NaN, 2], [0, 3], [-0, 4]])
  assert.deepEqual([...$.mapEntries(floats)], [[NaN, 1], [NaN, 2], [-0, 4]])
  assert.equal(floats.get(NaN), undefined)

  const point = new Point(1, 2)
  const keys = () => [
    1, "1", true, null, $.box($.int8Type(), 1), $.box(pointType(), point.clone()),
    $.box($.pointerType(pointType()), point), $.box($.pointerType($.intType()), new $.FieldRef(point, "x")),
  ]
  const mixed = $.makeHashMap($.anyType(), keys().map((key, i) => [key, i]))
  assert.deepEqual(keys().map((key) => mixed.get(key)), [0, 1, 2, 3, 4, 5, 6, 7])
})

test("64-bit keys come back as they went in", () => {
  const keys = [0n, 1n, 2n ** 31n, 2n ** 32n - 1n, 2n ** 32n, -1n, -(2n ** 31n), -(2n ** 63n)]
  const map = $.cloneMap($.makeHashMap($.int64Type(), keys.map((key, i) => [key, i])))
  assert.deepEqual([...$.mapKeys(map)], keys)
  assert.deepEqual(keys.map((key) => map.get(key)), [...keys.keys()])
})

test("setting a key that was just read and deleted adds it again", () => {
  const map = $.makeHashMap($.arrayType($.intType(), 2), [[[1, 2], "old"]])
  map.get([1, 2])
  map.delete([1, 2])
  map.set([1, 2], "new")
  assert.deepEqual([map.size, map.get([1, 2])], [1, "new"])
})

test("a hash map agrees with Map through growth and deletion", () => {
  const [table, model] = [$.makeHashMap<Point, number>(pointType()), new Map<number, number>()]
  for (let i = 0, seed = 1; i < 20000; i++) {
    seed = (seed * 48271) % 0x7fffffff
    const x = seed % 500
    if (seed % 3 === 0) table.delete(new Point(x)), model.delete(x)
    else table.set(new Point(x), i), model.set(x, i)
    assert.equal(table.size, model.size)
  }
  assert.deepEqual([...$.mapEntries(table)].map(([key, value]) => [key.x, value]), [...model])
})

test("a loop that changes its map ends, and sees each entry that stays", () => {
  for (const map of [new Map<number, number>(), $.makeHashMap<number, number>($.float64Type())]) {
    for (let i = 0; i < 20; i++) map.set(i, i)
    const seen: number[] = []
    for (const key of $.mapKeys(map)) {
      seen.push(key)
      map.delete(key)
      map.delete(10)
      map.set(key + 100, 0)
    }
    assert.equal(seen.filter((key) => key < 100).length, 19)
    assert.ok(!seen.includes(10))
  }
})
