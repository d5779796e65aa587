// What the tests of the package's public API take from its internals.

package runtime

import "internal/goscript"

const (
	FramePointerEnabled = false
	PreemptMSupported   = false
	Raceenabled         = false
)

var (
	Fastrand   = fastrand
	Fastrand64 = fastrand64
	Fastrandn  = fastrandn
	Nanotime   = nanotime
)

func Escape[T any](x T) T  { return x }
func Goid() uint64         { return uint64(goscript.GoroutineId()) }
func MemclrBytes(b []byte) { clear(b) }
