// What the package's own tests take from Go's runtime.

package sync

import (
	isync "internal/sync"
	_ "unsafe"
)

var semaphoreWaiters isync.Queue

func runtime_Semacquire(s *uint32) {
	for *s == 0 {
		semaphoreWaiters.Wait("semacquire")
	}
	*s--
}

func runtime_Semrelease(s *uint32, handoff bool, skipframes int) {
	*s++
	semaphoreWaiters.WakeAll()
}

func runtime_procPin() int { return 0 }
func runtime_procUnpin()   {}

//go:linkname blockUntilEmptyCleanupQueue sync_test.runtime_blockUntilEmptyCleanupQueue
func blockUntilEmptyCleanupQueue(timeout int64) bool { return true }
