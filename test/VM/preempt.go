// Other goroutines run while one stays inside the standard library.
//
// RUN: %goscript run --vm --max-steps 50000000 %s | FileCheck %s
// RUN: %goscript run --vm --max-steps 50000000 --seed 5 %s | FileCheck %s
// CHECK: all gave way
package main

import (
	"fmt"
	"io"
	"math/rand"
	"reflect"
	"sync"
	"sync/atomic"
	"time"
)

func main() {
	var flag atomic.Bool
	go flag.Store(true)
	for !flag.Load() {
	}

	var lock sync.Mutex
	lock.Lock()
	go lock.Unlock()
	for !lock.TryLock() {
	}

	// Neither of these ever comes back to this package.
	go io.Copy(io.Discard, rand.New(rand.NewSource(1)))
	time.Sleep(time.Microsecond)
	go reflect.ValueOf(io.Copy).Call([]reflect.Value{
		reflect.ValueOf(io.Discard), reflect.ValueOf(rand.New(rand.NewSource(2))),
	})
	time.Sleep(time.Microsecond)
	fmt.Println("all gave way")
}
