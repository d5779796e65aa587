// Types and helpers that the tests share, written as generated code has them.

import assert from "node:assert/strict"
import * as $ from "../index.ts"

export class Point {
  declare x: $.int
  declare y: number

  constructor(x: $.int = 0, y: number = 0) {
    this.x = x
    this.y = y
  }
  clone(): Point {
    return new Point(this.x, this.y)
  }
  assign(from: Point): void {
    this.x = from.x
    this.y = from.y
  }
}

export const points = $.structElems(() => new Point(), 16, false)

export const pointType = $.structType({
  name: "main.Point",
  pkg: "main",
  class: () => Point,
  fields: () => [
    { name: "x", type: $.intType(), pkg: "main" },
    { name: "y", type: $.float64Type(), pkg: "main" },
  ],
  pointerMethods: () => ({
    String(this: $.Box<Point | null>) {
      return this.$value === null ? "nil" : `x=${this.$value.x}`
    },
    unused: null,
  }),
})

export function elements<T>(s: $.Slice<T>): T[] {
  return Array.from({ length: s.len }, (_, i) => s.array[$.index(s, i)])
}

/** Asserts a run-time error whose Error method gives this text. */
export function panics(run: () => unknown, text: string): void {
  assert.throws(run, (thrown) => {
    assert.equal(($.unwind(thrown) as $.Panic).text, text)
    return true
  })
}
