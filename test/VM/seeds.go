// A seed picks an interleaving, and the same seed repeats it.
//
// RUN: %goscript run --vm %s 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: total 2000
//
// RUN: not %goscript run --vm --explore 50 %s 2> %t.found
// RUN: FileCheck %s --check-prefix=FOUND < %t.found
// FOUND: panic: lost an update
// FOUND: goscript: exit status 2; repeat this run with --vm --seed 1{{$}}
// RUN: not %goscript run --vm --seed 1 %s 2> %t.1
// RUN: not %goscript run --vm --seed 2 %s 2> %t.2
// RUN: grep total %t.found > %t.found.total
// RUN: grep total %t.1 | diff - %t.found.total
// RUN: grep total %t.2 | not diff - %t.found.total
//
// RUN: %goscript run --vm --explore 50 %S/Inputs/locked.go 2>&1 | FileCheck %s --check-prefix=SAFE
// SAFE: goscript: no failure with seeds 1 to 50
package main

var total int

func main() {
	done := make(chan bool)
	for range 2 {
		go func() {
			for range 1000 {
				total++
			}
			done <- true
		}()
	}
	<-done
	<-done
	println("total", total)
	if total != 2000 {
		panic("lost an update")
	}
}
