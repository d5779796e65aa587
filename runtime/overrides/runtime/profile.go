// Profiles and traces. Nothing is sampled, so every profile is empty; the
// host's own profiler serves instead.

package runtime

import "unsafe"

var MemProfileRate int = 512 * 1024

var mutexProfileFraction int

type StackRecord struct {
	Stack0 [32]uintptr
}

func (r *StackRecord) Stack() []uintptr { return untilZero(r.Stack0[:]) }

type MemProfileRecord struct {
	AllocBytes, FreeBytes     int64
	AllocObjects, FreeObjects int64
	Stack0                    [32]uintptr
}

func (r *MemProfileRecord) InUseBytes() int64   { return r.AllocBytes - r.FreeBytes }
func (r *MemProfileRecord) InUseObjects() int64 { return r.AllocObjects - r.FreeObjects }
func (r *MemProfileRecord) Stack() []uintptr    { return untilZero(r.Stack0[:]) }

type BlockProfileRecord struct {
	Count  int64
	Cycles int64
	StackRecord
}

func untilZero(pcs []uintptr) []uintptr {
	n := 0
	for n < len(pcs) && pcs[n] != 0 {
		n++
	}
	return pcs[:n]
}

func MemProfile(p []MemProfileRecord, inuseZero bool) (n int, ok bool) { return 0, true }
func BlockProfile(p []BlockProfileRecord) (n int, ok bool)             { return 0, true }
func MutexProfile(p []BlockProfileRecord) (n int, ok bool)             { return 0, true }
func ThreadCreateProfile(p []StackRecord) (n int, ok bool)             { return 0, true }
func GoroutineProfile(p []StackRecord) (n int, ok bool)                { return 0, true }

func SetBlockProfileRate(rate int) {}
func SetCPUProfileRate(hz int)     {}

func SetMutexProfileFraction(rate int) int {
	previous := mutexProfileFraction
	if rate >= 0 {
		mutexProfileFraction = rate
	}
	return previous
}

func CPUProfile() []byte { panic("CPUProfile no longer available") }

func StartTrace() error { return plainError("execution tracing is not supported by GoScript") }
func StopTrace()        {}
func ReadTrace() []byte { return nil }

func SetCgoTraceback(version int, traceback, context, symbolizer unsafe.Pointer) {}
