// WaitGroup and Cond.

//goscript:replace-file waitgroup.go

package sync

import (
	"internal/goscript"
	isync "internal/sync"
)

// A WaitGroup counts tasks, and lets goroutines wait until none is left.
type WaitGroup struct {
	count   int32
	waiting isync.Queue
}

func (wg *WaitGroup) Add(delta int) {
	wg.count += int32(delta)
	if wg.count < 0 {
		panic("sync: negative WaitGroup counter")
	}
	if wg.count == 0 && wg.waiting != 0 {
		wg.waiting.WakeAll()
	}
}

func (wg *WaitGroup) Done() { wg.Add(-1) }

// Go runs f as a task in a new goroutine.
func (wg *WaitGroup) Go(f func()) {
	wg.Add(1)
	go func() {
		// A panic ends the program before a waiter can run.
		defer wg.Done()
		f()
	}()
}

func (wg *WaitGroup) Wait() {
	if wg.count != 0 {
		wg.waiting.Wait("sync.WaitGroup.Wait")
	}
}

// A Cond is a place for goroutines to wait for a change, which L guards.
type Cond struct {
	L Locker

	first, last *condWaiter
	self        *Cond // to detect a copy
}

// A condWaiter joins the line before it unlocks, and parks afterwards. An
// Unlock method may itself wait, so the signal can come in between.
type condWaiter struct {
	parked    goscript.Goroutine
	signalled bool
	next      *condWaiter
}

func (c *Cond) Wait() {
	c.checkNotCopied()
	w := new(condWaiter)
	if c.first == nil {
		c.first = w
	} else {
		c.last.next = w
	}
	c.last = w
	c.L.Unlock()
	if !w.signalled {
		w.parked = goscript.CurrentGoroutine()
		goscript.Park("sync.Cond.Wait")
	}
	c.L.Lock()
}

func (c *Cond) Signal() {
	c.checkNotCopied()
	if w := c.first; w != nil {
		c.first = w.next
		w.signalled = true
		if w.parked != nil {
			goscript.ReadyLast(w.parked)
		}
	}
}

func (c *Cond) Broadcast() {
	c.checkNotCopied()
	for c.first != nil {
		c.Signal()
	}
}

func (c *Cond) checkNotCopied() {
	if c.self == nil {
		c.self = c
	} else if c.self != c {
		panic("sync.Cond is copied")
	}
}
