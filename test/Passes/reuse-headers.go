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

func main() { println(len(fill(&stack{})), captured()()) }
