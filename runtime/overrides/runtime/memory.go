// Memory, which the host collects.

package runtime

import "internal/goscript"

var (
	collections    uint32
	lastCollection int64
)

// GC runs a collection, on a host that allows it.
func GC() {
	goscript.CollectGarbage()
	collections++
	lastCollection = goscript.Walltime(goscript.Nanotime())
}

func KeepAlive(x any) {}

// SetFinalizer calls finalizer(obj) once nothing refers to obj. In JavaScript it
// does nothing, as Go allows.
func SetFinalizer(obj any, finalizer any) { goscript.SetFinalizer(obj, finalizer) }

// A Cleanup is a call registered by [AddCleanup].
type Cleanup struct {
	handle goscript.Cleanup
}

// AddCleanup calls cleanup(arg) in a new goroutine, some time after ptr is freed.
func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	if ptr == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	return Cleanup{goscript.AddCleanup(ptr, cleanupAction(cleanup, arg))}
}

// cleanupAction is apart so that its closure cannot hold the pointer.
func cleanupAction[S any](cleanup func(S), arg S) func() {
	return func() { go cleanup(arg) }
}

// Stop cancels the call, unless it has started.
func (c Cleanup) Stop() { goscript.StopCleanup(c.handle) }

// A Pinner has nothing to do, as no address is exposed.
type Pinner struct {
	_ *struct{}
}

func (*Pinner) Pin(pointer any) {}
func (*Pinner) Unpin()          {}

// MemStats describes the heap. Only its sizes and the counts of blocks and
// collections are known; the other fields are zero.
type MemStats struct {
	Alloc, TotalAlloc, Sys, Lookups, Mallocs, Frees                    uint64
	HeapAlloc, HeapSys, HeapIdle, HeapInuse, HeapReleased, HeapObjects uint64
	StackInuse, StackSys, MSpanInuse, MSpanSys, MCacheInuse, MCacheSys uint64
	BuckHashSys, GCSys, OtherSys, NextGC, LastGC, PauseTotalNs         uint64
	PauseNs, PauseEnd                                                  [256]uint64
	NumGC, NumForcedGC                                                 uint32
	GCCPUFraction                                                      float64
	EnableGC, DebugGC                                                  bool
	BySize                                                             [61]struct {
		Size    uint32
		Mallocs uint64
		Frees   uint64
	}
}

// ReadMemStats fills in m.
func ReadMemStats(m *MemStats) {
	size := uint64(goscript.HostHeapSize())
	whole, blocks, freedBytes, freedBlocks, runs := goscript.HeapHistory()
	system := max(size, uint64(whole))
	*m = MemStats{
		Alloc: size, Sys: system, HeapAlloc: size, HeapSys: system, HeapInuse: size,
		HeapIdle: system - size, NextGC: uint64(whole), HeapObjects: uint64(blocks),
		Mallocs: uint64(blocks + freedBlocks), Frees: uint64(freedBlocks),
		NumGC: max(collections, uint32(runs)), NumForcedGC: collections,
		LastGC: uint64(lastCollection), EnableGC: true,
	}
	if whole != 0 {
		m.TotalAlloc = size + uint64(freedBytes)
	}
}
