// Loops that wait for another goroutine or a timer without blocking.
package main

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

type gate struct {
	mu   sync.Mutex
	open bool
}

func (g *gate) isOpen() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.open
}

func later(f func()) { time.AfterFunc(time.Millisecond, f) }

func main() {
	var done atomic.Bool
	later(func() { done.Store(true) })
	for !done.Load() {
	}
	fmt.Println("atomic")

	held := int32(1)
	go atomic.StoreInt32(&held, 0)
	for !atomic.CompareAndSwapInt32(&held, 0, 1) {
	}
	fmt.Println("spin lock")

	var mu sync.Mutex
	mu.Lock()
	later(mu.Unlock)
	for !mu.TryLock() {
	}
	fmt.Println("try lock")

	g := new(gate)
	later(func() { g.mu.Lock(); g.open = true; g.mu.Unlock() })
	for !g.isOpen() {
	}
	fmt.Println("getter")

	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	for ctx.Err() == nil {
	}
	fmt.Println("context")

	c := make(chan int, 1)
	later(func() { c <- 1 })
	for len(c) == 0 {
	}
	fmt.Println("length")

	timeout := time.After(time.Millisecond)
	for waiting := true; waiting; {
		select {
		case <-timeout:
			waiting = false
		default:
		}
	}
	fmt.Println("select")
}
