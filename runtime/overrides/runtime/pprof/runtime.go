// Nothing is sampled, so the built-in profiles are empty.

package pprof

import (
	"context"
	"errors"
	"internal/profilerecord"
	"io"
	"runtime"
	"unsafe"
)

// StartCPUProfile fails. The host's own profiler serves instead.
func StartCPUProfile(w io.Writer) error {
	return errors.New("CPU profiling is not supported by GoScript")
}

func StopCPUProfile()                        {}
func SetGoroutineLabels(ctx context.Context) {}

func runtime_FrameStartLine(f *runtime.Frame) int            { return 0 }
func runtime_FrameSymbolName(f *runtime.Frame) string        { return f.Function }
func runtime_expandFinalInlineFrame(stk []uintptr) []uintptr { return stk }
func runtime_goroutineleakcount() int                        { return 0 }
func runtime_goroutineLeakGC()                               {}

func pprof_cyclesPerSecond() int64                { return 1e9 }
func pprof_makeProfStack() []uintptr              { return make([]uintptr, 128) }
func pprof_fpunwindExpand(dst, src []uintptr) int { return copy(dst, src) }

func pprof_goroutineProfileWithLabels([]profilerecord.StackRecord, []unsafe.Pointer) (int, bool) {
	return 0, true
}
func pprof_goroutineLeakProfileWithLabels([]profilerecord.StackRecord, []unsafe.Pointer) (int, bool) {
	return 0, true
}
func pprof_memProfileInternal([]profilerecord.MemProfileRecord, bool) (int, bool) { return 0, true }
func pprof_blockProfileInternal([]profilerecord.BlockProfileRecord) (int, bool)   { return 0, true }
func pprof_mutexProfileInternal([]profilerecord.BlockProfileRecord) (int, bool)   { return 0, true }
func pprof_threadCreateInternal([]profilerecord.StackRecord) (int, bool)          { return 0, true }
