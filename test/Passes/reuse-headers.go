// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/reuse-headers.gs.ts | grep -v CHECK | FileCheck %s

package main

type stack struct{ items []int }

// CHECK-LABEL: function fill
// CHECK: s!.items = $.ints.push(s!.items, i)
// CHECK: return $.copyHeader(s!.items)
func fill(s *stack) []int {
	for i := range 9 {
		s.items = append(s.items, i)
	}
	return s.items
}

// CHECK-LABEL: function captured
// CHECK: $.ints.append(items, i)
func captured() func() int {
	var items []int
	for i := range 9 {
		items = append(items, i)
	}
	return func() int { return len(items) }
}

type pile []string

// CHECK-LABEL: function pile_push
// CHECK: $.strings.push(p.value, s)
func (p *pile) push(s string) { *p = append(*p, s) }

func first(b []byte) byte { return b[0] }

// CHECK-LABEL: function lent
// CHECK: first(b)
// CHECK: $.sliceInPlace(b, 1)
func lent(b []byte) (sum byte) {
	for range 9 {
		for len(b) > 0 {
			sum += first(b)
			b = b[1:]
		}
	}
	return sum
}

func main() {
	var p pile
	for range 9 {
		p.push("a")
	}
	println(len(fill(&stack{})), captured()(), len(p), lent([]byte("ab")))
}

// CHECK-LABEL: function appendPair
// CHECK-NEXT: return $.ints.push($.ints.push(s, x), x)
func appendPair(s []int, x int) []int { return append(append(s, x), x) }

// CHECK-LABEL: function pairs
// CHECK: s = appendPair(s, i)
// CHECK: appendPair($.copyHeader(s), 0)
func pairs(n int) (s []int) {
	for i := range n {
		s = appendPair(s, i)
	}
	println(len(appendPair(s, 0)))
	return s
}

func init() { println(len(pairs(2))) }
