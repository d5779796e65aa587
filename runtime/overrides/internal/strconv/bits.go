// The bits of floats, without casts of pointers.

package strconv

import "internal/goscript"

func float64bits(f float64) uint64     { return goscript.Float64bits(f) }
func float64frombits(b uint64) float64 { return goscript.Float64frombits(b) }
func float32bits(f float32) uint32     { return goscript.Float32bits(f) }
func float32frombits(b uint32) float32 { return goscript.Float32frombits(b) }
