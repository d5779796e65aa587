// Mutex, RWMutex and Once. Each waits only under goscript.MayWait, so that the
// compiler can give a lock that is never held across a wait a plain function.

//goscript:replace-file once.go rwmutex.go

package sync

import (
	"internal/goscript"
	isync "internal/sync"
)

// The original has nothing to set up here but the runtime.
func init() {}

//goscript:lock
func (m *Mutex) Lock() {
	if m.mu.TryLock() {
		return
	}
	if goscript.MayWait() {
		m.mu.Wait()
	} else {
		goscript.Deadlock("sync.Mutex.Lock")
	}
}

//goscript:trylock
func (m *Mutex) TryLock() bool { return m.mu.TryLock() }

//goscript:unlock
func (m *Mutex) Unlock() { m.mu.Unlock() }

// An RWMutex is held by one writer or by any number of readers. A waiting
// writer keeps new readers out. The zero value is unlocked.
type RWMutex struct {
	writing        bool
	readers        int32
	waitingWriters isync.Queue
	waitingReaders isync.Queue
}

//goscript:lock
func (rw *RWMutex) Lock() {
	if rw.admitWriter() {
		return
	}
	if goscript.MayWait() {
		rw.waitingWriters.Wait("sync.RWMutex.Lock")
	} else {
		goscript.Deadlock("sync.RWMutex.Lock")
	}
}

//goscript:lock
func (rw *RWMutex) RLock() {
	if rw.admitReader() {
		return
	}
	if goscript.MayWait() {
		rw.waitingReaders.Wait("sync.RWMutex.RLock")
	} else {
		goscript.Deadlock("sync.RWMutex.RLock")
	}
}

//goscript:trylock
func (rw *RWMutex) TryLock() bool { return rw.admitWriter() }

//goscript:trylock
func (rw *RWMutex) TryRLock() bool { return rw.admitReader() }

//goscript:unlock
func (rw *RWMutex) Unlock() {
	if !rw.writing {
		goscript.Fatal("sync: Unlock of unlocked RWMutex")
	}
	rw.writing = false
	if rw.waitingReaders != 0 {
		rw.readers = rw.waitingReaders.WakeAll()
	}
	rw.passToWriter()
}

//goscript:unlock
func (rw *RWMutex) RUnlock() {
	if rw.readers == 0 {
		goscript.Fatal("sync: RUnlock of unlocked RWMutex")
	}
	rw.readers--
	rw.passToWriter()
}

// RLocker returns a Locker whose methods are RLock and RUnlock.
func (rw *RWMutex) RLocker() Locker { return readLocker{rw} }

type readLocker struct {
	rw *RWMutex
}

func (l readLocker) Lock()   { l.rw.RLock() }
func (l readLocker) Unlock() { l.rw.RUnlock() }

func (rw *RWMutex) admitWriter() bool {
	if rw.writing || rw.readers != 0 {
		return false
	}
	rw.writing = true
	return true
}

func (rw *RWMutex) admitReader() bool {
	if rw.writing || rw.waitingWriters != 0 {
		return false
	}
	rw.readers++
	return true
}

func (rw *RWMutex) passToWriter() {
	if rw.waitingWriters != 0 && rw.admitWriter() {
		rw.waitingWriters.WakeOne()
	}
}

// A Once runs one function, once. Other callers wait until it has returned.
type Once struct {
	started bool
	done    bool
	waiting isync.Queue
}

//goscript:lockscope
func (o *Once) Do(f func()) {
	if o.done {
		return
	}
	if !o.started {
		o.run(f)
		return
	}
	if goscript.MayWait() {
		o.waiting.Wait("sync.Mutex.Lock")
	} else {
		goscript.Deadlock("sync.Mutex.Lock")
	}
}

func (o *Once) run(f func()) {
	o.started = true
	defer o.finish()
	f()
}

func (o *Once) finish() {
	o.done = true
	o.waiting.WakeAll()
}
