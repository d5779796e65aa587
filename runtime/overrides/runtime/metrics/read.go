// The few metrics that every host can give.

package metrics

import "runtime"

var readers = map[string]func(*runtime.MemStats) uint64{
	"/gc/cycles/forced:gc-cycles":        func(m *runtime.MemStats) uint64 { return uint64(m.NumForcedGC) },
	"/gc/cycles/total:gc-cycles":         func(m *runtime.MemStats) uint64 { return uint64(m.NumGC) },
	"/memory/classes/heap/free:bytes":    func(m *runtime.MemStats) uint64 { return m.HeapIdle },
	"/memory/classes/heap/objects:bytes": func(m *runtime.MemStats) uint64 { return m.HeapAlloc },
	"/memory/classes/total:bytes":        func(m *runtime.MemStats) uint64 { return m.Sys },
	"/sched/gomaxprocs:threads":          func(*runtime.MemStats) uint64 { return uint64(runtime.GOMAXPROCS(0)) },
	"/sched/goroutines:goroutines":       func(*runtime.MemStats) uint64 { return uint64(runtime.NumGoroutine()) },
}

// All describes the metrics that are supported.
func All() (supported []Description) {
	for _, description := range allDesc {
		if readers[description.Name] != nil {
			supported = append(supported, description)
		}
	}
	return supported
}

// Read fills in each sample. One that is not supported gets [KindBad].
func Read(m []Sample) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	for i := range m {
		m[i].Value = Value{}
		if read := readers[m[i].Name]; read != nil {
			m[i].Value = Value{kind: KindUint64, scalar: read(&stats)}
		}
	}
}
