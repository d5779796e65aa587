// Memory. The host collects garbage when it chooses, and does not say what it
// freed, so finalizers and cleanups never run. Go does not promise that they do.

package runtime

import "internal/goscript"

var collections uint32

// GC counts a collection. It cannot force one.
func GC() { collections++ }

func KeepAlive(x any)                     {}
func SetFinalizer(obj any, finalizer any) {}

// A Cleanup is a call registered by [AddCleanup].
type Cleanup struct {
	_ uint64
}

func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	if ptr == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	return Cleanup{}
}

func (Cleanup) Stop() {}

// A Pinner has nothing to do, as no address is exposed.
type Pinner struct {
	_ *struct{}
}

func (*Pinner) Pin(pointer any) {}
func (*Pinner) Unpin()          {}

// MemStats describes the heap. Only its sizes and the counts of calls of [GC]
// are known; the other fields are zero.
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
	*m = MemStats{
		Alloc: size, Sys: size, HeapAlloc: size, HeapSys: size, HeapInuse: size,
		NumGC: collections, NumForcedGC: collections, EnableGC: true,
	}
}
