// Finalizers, cleanups, weak pointers and statistics. Go prints the same.
//
// RUN: %goscript run --vm %s 2>&1 | FileCheck %s
// RUN: %goscript run --vm --gc-every 1 %s 2>&1 | FileCheck %s
package main

import (
	"runtime"
	"weak"
)

type node struct {
	name string
	next *node
}

var unread *node

func main() {
	events := make(chan string, 3)
	inner := &node{name: "inner"}
	outer := &node{"outer", inner}
	runtime.SetFinalizer(inner, func(n any) { events <- n.(*node).name })
	runtime.SetFinalizer(outer, func(n *node) int {
		events <- n.name + " holds " + n.next.name
		return 0
	})
	runtime.AddCleanup(inner, func(text string) { events <- text }, "cleanup")
	// CHECK:      outer holds inner
	// CHECK-NEXT: inner
	// CHECK-NEXT: cleanup
	for range 3 {
		runtime.GC()
		println(<-events)
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	unread = &node{name: "global"}
	kept, lost := weak.Make(unread), weak.Make(&node{name: "lost"})
	runtime.GC()
	runtime.ReadMemStats(&after)
	// CHECK-NEXT: global true
	println(kept.Value().name, lost.Value() == nil)
	// CHECK-NEXT: true true
	println(after.NumGC > before.NumGC, after.Frees > before.Frees)
}
