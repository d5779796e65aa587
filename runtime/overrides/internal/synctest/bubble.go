// Bubbles, on fake clocks. A bubble counts as durably blocked when no goroutine
// of the program can run, whatever its own goroutines wait for.

//goscript:replace-package

package synctest

import "internal/goscript"

type bubble struct {
	waiter   goscript.Goroutine // the caller of Wait
	returned bool
}

var bubbles map[goscript.FakeClock]*bubble

type deadlockError string

func (e deadlockError) Error() string { return "deadlock: " + string(e) }

func IsInBubble() bool { return goscript.CurrentFakeClock() != nil }

// Run calls f in a new bubble, and waits for every goroutine in it.
func Run(f func()) {
	if IsInBubble() {
		panic("synctest.Run called from within a synctest bubble")
	}
	clock, b := goscript.NewFakeClock(), new(bubble)
	if bubbles == nil {
		bubbles = make(map[goscript.FakeClock]*bubble)
	}
	bubbles[clock] = b
	goscript.UseFakeClock(clock)
	go func() {
		defer func() { b.returned = true }()
		f()
	}()
	for {
		goscript.WaitUntilIdle()
		if b.waiter != nil {
			goscript.Ready(b.waiter)
			b.waiter = nil
		} else if b.returned || !goscript.AdvanceClock() {
			break
		}
	}
	blocked := goscript.ClockUsers() - 1
	goscript.UseFakeClock(nil)
	delete(bubbles, clock)
	if !b.returned {
		panic(deadlockError("all goroutines in bubble are blocked"))
	}
	if blocked > 0 {
		panic(deadlockError("main bubble goroutine has exited but blocked goroutines remain"))
	}
}

// Wait waits until the other goroutines of the caller's bubble are blocked.
func Wait() {
	b := bubbles[goscript.CurrentFakeClock()]
	if b == nil {
		panic("goroutine is not in a bubble")
	}
	if b.waiter != nil {
		panic("wait already in progress")
	}
	b.waiter = goscript.CurrentGoroutine()
	goscript.Park("synctest.Wait")
}
