// A deadlock names each goroutine, what it waits for and where.
//
// RUN: not %goscript run --vm %s 2>&1 | FileCheck %s
package main

import "sync"

// CHECK:      fatal error: all goroutines are asleep - deadlock!
// CHECK:      goroutine 1 [chan receive]:
// CHECK-NEXT: main.main(...)
// CHECK-NEXT: deadlock.go:[[@LINE+6]]
func main() {
	var mu sync.Mutex
	done := make(chan bool)
	mu.Lock()
	go work(&mu, done)
	<-done
}

// CHECK:      goroutine 2 [sync.Mutex.Lock]:
// CHECK:      main.work(...)
// CHECK-NEXT: deadlock.go:[[@LINE+4]]
// CHECK-NEXT: created by main.main in goroutine 1
// CHECK-NEXT: deadlock.go:[[@LINE-8]]
func work(mu *sync.Mutex, done chan bool) {
	mu.Lock()
	done <- true
}
