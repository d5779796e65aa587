// The collector's and the scheduler's settings, which are remembered but have
// no effect on the host.

package debug

import (
	"runtime"
	"time"
)

var (
	maxStack     int   = 1e9
	maxThreads   int   = 10000
	gcPercent    int32 = 100
	memoryLimit  int64 = 1<<63 - 1
	panicOnFault bool
)

func replace[T any](setting *T, value T) (previous T) {
	previous, *setting = *setting, value
	return previous
}

func setMaxStack(bytes int) int         { return replace(&maxStack, bytes) }
func setMaxThreads(threads int) int     { return replace(&maxThreads, threads) }
func setGCPercent(percent int32) int32  { return replace(&gcPercent, max(percent, -1)) }
func setPanicOnFault(enabled bool) bool { return replace(&panicOnFault, enabled) }

func setMemoryLimit(limit int64) int64 {
	if limit < 0 {
		return memoryLimit
	}
	return replace(&memoryLimit, limit)
}

func freeOSMemory()                      { runtime.GC() }
func runtime_setCrashFD(uintptr) uintptr { return ^uintptr(0) }

func SetTraceback(level string) {}
func WriteHeapDump(fd uintptr)  {}

// readGCStats gives no pauses, and then the last collection's time, the number
// of collections and the total pause.
func readGCStats(stats *[]time.Duration) {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	*stats = append((*stats)[:0], 0, time.Duration(m.NumGC), 0)
}
