// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/run-alone.gs.ts | grep -v 'CHECK\|RUN' | FileCheck %s --implicit-check-not=await
// RUN: %tsc %t/main.mts
// RUN: not node %t/main.mts 2>&1 | FileCheck %s --check-prefixes=ENDS,RECEIVE
// RUN: not go run %s 2>&1 | FileCheck %s --check-prefixes=ENDS,RECEIVE
// RUN: not node %t/main.mts 1 2>&1 | FileCheck %s --check-prefixes=ENDS,SELECT
// RUN: not go run %s 1 2>&1 | FileCheck %s --check-prefixes=ENDS,SELECT
// RUN: not node %t/main.mts 1 2 2>&1 | FileCheck %s --check-prefixes=ENDS,GROUP
// RUN: not go run %s 1 2 2>&1 | FileCheck %s --check-prefixes=ENDS,GROUP

// ENDS: 1 2 true 0 false
// ENDS-NEXT: fatal error: all goroutines are asleep - deadlock!
// RECEIVE: goroutine 1 [chan receive]:
// SELECT: goroutine 1 [select]:
// GROUP: goroutine 1 [sync.WaitGroup.Wait]:
// ENDS: main.main(

package main

import (
	"os"
	"sync"
)

type item struct{ n int }

// CHECK-LABEL: function next
// CHECK: $.sendAlone(
func next(items chan item) item {
	for {
		select {
		case it := <-items:
			return it
		default:
			items <- item{1}
			items <- item{2}
		}
	}
}

func main() {
	defer println("deferred")
	items, never := make(chan item, 2), make(chan int)
	first := next(items)
	close(items)
	second, open := <-items
	third, stillOpen := <-items
	println(first.n, second.n, open, third.n, stillOpen)

	switch len(os.Args) {
	case 1:
		<-never
	case 2:
		select {
		case <-never:
		case never <- 1:
		}
	default:
		var group sync.WaitGroup
		group.Add(1)
		group.Wait()
	}
}
