// RUN: rm -rf %t && goscript compile %s --output %t
// RUN: FileCheck %s --match-full-lines --input-file %t/@goscript/main/statements.gs.ts

package main

// CHECK-LABEL: function sum(s: $.Slice<number>): number {
// CHECK-NEXT:    let total = 0
// CHECK-NEXT:    for (let i = 0; i < s.len; i++) {
// CHECK-NEXT:      const v = s.array[s.offset + i]
// CHECK-NEXT:      total += v
// CHECK-NEXT:    }
// CHECK-NEXT:    return total
// CHECK-NEXT:  }

func sum(s []float64) float64 {
	total := 0.0
	for _, v := range s {
		total += v
	}
	return total
}

// CHECK-LABEL: function sign(x: $.int): string {
// CHECK-NEXT:    if (x < 0) {
// CHECK-NEXT:      return "negative"
// CHECK-NEXT:    } else if (x > 0) {

func sign(x int) string {
	switch {
	case x < 0:
		return "negative"
	case x > 0:
		return "positive"
	}
	return "zero"
}

// Only a jump past the nearest statement has a label.
// CHECK-LABEL: function search(next: (() => $.int) | null): void {
// CHECK-NEXT:    loop: for (;;) {
// CHECK-NEXT:      switch (next!()) {
// CHECK-NEXT:        case 0x10:
// CHECK-NEXT:        case 97 /* 'a' */:
// CHECK-NEXT:          continue
// CHECK-NEXT:        case 7 /* stop */:
// CHECK-NEXT:          break loop
// CHECK-NEXT:        case 1:
// CHECK-NEXT:          $.println("one")
// CHECK-NEXT:          // falls through
// CHECK-NEXT:        default:

const stop = 7

func search(next func() int) {
loop:
	for {
		switch next() {
		case 0x10, 'a':
			continue
		case stop:
			break loop
		case 1:
			println("one")
			fallthrough
		default:
			println("other")
		}
		println("after")
	}
}

type node struct {
	next  *node
	value float64
}

// A variable that has been tested for nil needs no assertion.
// CHECK-LABEL: function last(n: node | null): number {
// CHECK-NEXT:    let value = n!.value
// CHECK-NEXT:    for (let p: node | null = n; p !== null; p = p.next) {
// CHECK-NEXT:      value = p.value

func last(n *node) float64 {
	value := n.value
	for p := n; p != nil; p = p.next {
		value = p.value
	}
	return value
}

func pair() (int, bool) { return 1, true }

// A line that starts with a bracket must not continue the one before it.
// CHECK-LABEL: function retry(): $.int {
// CHECK-NEXT:    let [n, ok] = pair()
// CHECK-NEXT:    while (!ok) {
// CHECK-NEXT:      ;[n, ok] = pair()
// CHECK-NEXT:    }
// CHECK-NEXT:    ;((): void => {

func retry() int {
	n, ok := pair()
	for !ok {
		n, ok = pair()
	}
	func() { println(n) }()
	return n
}

// CHECK-LABEL: function cell(grid: $.Slice<$.Slice<number>>, y: $.int, x: $.int): number {
// CHECK-NEXT:    const $1 = grid.array[$.index(grid, y)]
// CHECK-NEXT:    return $1.array[$.index($1, x)]

func cell(grid [][]byte, y, x int) byte { return grid[y][x] }

var depth float64

func leave() { depth-- }

// One deferred call that cannot panic needs no list.
// CHECK-LABEL: function nested(): void {
// CHECK-NEXT:    depth++
// CHECK-NEXT:    try {
// CHECK-NEXT:      $.println($.showFloat(depth, 64))
// CHECK-NEXT:    } catch (e) {
// CHECK-NEXT:      throw $.unwind(e)
// CHECK-NEXT:    } finally {
// CHECK-NEXT:      if (!$.isExiting()) {
// CHECK-NEXT:        leave()

func nested() {
	depth++
	defer leave()
	println(depth)
}

// CHECK-LABEL: function guarded(): void {
// CHECK-NEXT:    const $defers = new $.Defers()
// CHECK-NEXT:    try {
// CHECK-NEXT:      $defers.push(($panic?: $.Panic): void => {
// CHECK-NEXT:        $.recover($panic)

func guarded() {
	defer func() { recover() }()
	nested()
}

// CHECK-NOT: {{.*}}function unused{{.*}}

func unused() {}

var keep = []any{sum, sign, search, last, retry, cell, guarded}

func main() { println(len(keep)) }
