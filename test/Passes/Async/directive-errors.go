// RUN: split-file --leading-lines %s %t
// RUN: not goscript compile %t/misplaced.go --output %t/out 2>&1 | FileCheck %s --check-prefix=PLACE
// RUN: not goscript compile %t/deferred.go --output %t/out 2>&1 | FileCheck %s --check-prefix=DEFER
// RUN: not goscript run %t/panics.go 2>&1 | FileCheck %s --check-prefix=PANIC

//--- misplaced.go
package p

// PLACE: :[[@LINE+3]]:6: error: //goscript:async applies only to
//
//goscript:async
type Number int

type Fields struct {
	// PLACE: :[[@LINE+2]]:2: error: //goscript:sync applies only to
	//goscript:sync
	N Number
}

// PLACE: :[[@LINE+3]]:5: error: //goscript:async applies only to
//
//goscript:async
var Value Fields

//--- deferred.go
package p

//goscript:async
var Close func()

// DEFER: :[[@LINE+4]]:{{.*}} error: //goscript:sync applies to this deferred call
// DEFER: note: {{.*}}Close is marked //goscript:async
//
//goscript:sync
func Run() { defer Close() }

//--- panics.go
package main

//goscript:sync
var hook = func() { println("plain") }

// PANIC: plain
// PANIC: panic: a call that //goscript:sync keeps sync reached an async function
func main() {
	hook()
	go func() {}() // Alone, a receive would not suspend.
	hook = func() { <-make(chan int) }
	hook()
}
