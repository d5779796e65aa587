// Wait queues, and the state of a mutex. No goroutine is pre-empted inside this
// package or package sync, so they need no atomic operations.

//goscript:replace-package

package sync

import "internal/goscript"

// A Queue is a line of waiting goroutines, or zero if there are none. It is
// the number of its last waiter, whose successor is the first, so that a Mutex
// has the size and prints the way that it does in Go.
type Queue uint32

type waiter struct {
	goroutine goscript.Goroutine
	next      Queue
}

var (
	waiters []waiter // waiter n is at n-1
	unused  Queue    // a list of the free waiters
)

// Wait joins the queue and waits to be woken.
func (q *Queue) Wait(reason string) {
	if unused == 0 {
		waiters = append(waiters, waiter{})
		unused = Queue(len(waiters))
	}
	n := unused
	w := &waiters[n-1]
	unused = w.next
	w.goroutine, w.next = goscript.CurrentGoroutine(), n
	if *q != 0 {
		last := &waiters[*q-1]
		w.next, last.next = last.next, n
	}
	*q = n
	goscript.Park(reason)
}

// WakeOne wakes the first waiter of a queue that has one.
func (q *Queue) WakeOne() {
	goscript.Ready(q.pop())
}

// WakeAll wakes every waiter, and returns how many there were.
func (q *Queue) WakeAll() (count int32) {
	for ; *q != 0; count++ {
		goscript.ReadyLast(q.pop())
	}
	return count
}

func (q *Queue) pop() goscript.Goroutine {
	last := &waiters[*q-1]
	n := last.next
	first := &waiters[n-1]
	last.next = first.next
	if n == *q {
		*q = 0
	}
	g := first.goroutine
	first.goroutine, first.next, unused = nil, unused, n
	return g
}

// A Mutex passes straight to the goroutine that has waited longest.
type Mutex struct {
	state int32
	sema  Queue
}

func (m *Mutex) TryLock() bool {
	if m.state != 0 {
		return false
	}
	m.state = 1
	return true
}

// Wait takes a mutex that is locked.
func (m *Mutex) Wait() {
	m.sema.Wait("sync.Mutex.Lock")
}

func (m *Mutex) Unlock() {
	switch {
	case m.state == 0:
		goscript.Fatal("sync: unlock of unlocked mutex")
	case m.sema == 0:
		m.state = 0
	default:
		m.sema.WakeOne()
	}
}
