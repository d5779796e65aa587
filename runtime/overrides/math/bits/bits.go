// Bit operations on 32-bit halves, which the host has as plain numbers.

//goscript:replace-file bits_errors.go

package bits

import (
	"internal/goscript"
	_ "unsafe"
)

//go:linkname newRuntimeError runtime.newRuntimeError
func newRuntimeError(text string) any

var (
	overflowError = newRuntimeError("integer overflow")
	divideError   = newRuntimeError("integer divide by zero")
)

const maxUint32 = 1<<32 - 1

func LeadingZeros32(x uint32) int { return int(goscript.LeadingZeros32(x)) }
func Len32(x uint32) int          { return 32 - LeadingZeros32(x) }

func Len64(x uint64) int {
	if x > maxUint32 {
		return 32 + Len32(uint32(x>>32))
	}
	return Len32(uint32(x))
}

func Len(x uint) int {
	if x > maxUint32 {
		return 32 + Len32(uint32(x>>32))
	}
	return Len32(uint32(x))
}

func TrailingZeros32(x uint32) int { return Len32((x - 1) &^ x) }

func TrailingZeros64(x uint64) int {
	if low := uint32(x); low != 0 {
		return TrailingZeros32(low)
	}
	return 32 + TrailingZeros32(uint32(x>>32))
}

func TrailingZeros(x uint) int {
	if low := uint32(x); low != 0 {
		return TrailingZeros32(low)
	}
	return 32 + TrailingZeros32(uint32(x>>32))
}

func OnesCount32(x uint32) int {
	x -= x >> 1 & 0x55555555
	x = x&0x33333333 + x>>2&0x33333333
	return int((x + x>>4) & 0x0f0f0f0f * 0x01010101 >> 24)
}

func OnesCount64(x uint64) int { return OnesCount32(uint32(x)) + OnesCount32(uint32(x>>32)) }
func OnesCount(x uint) int     { return OnesCount32(uint32(x)) + OnesCount32(uint32(x>>32)) }

func RotateLeft32(x uint32, k int) uint32 {
	return x<<(uint32(k)&31) | x>>(-uint32(k)&31)
}

func RotateLeft64(x uint64, k int) uint64 {
	return x<<(uint32(k)&63) | x>>(-uint32(k)&63)
}

func Add64(x, y, carry uint64) (sum, carryOut uint64) {
	sum = x + y + carry
	if sum < x || sum == x && carry != 0 {
		return sum, 1
	}
	return sum, 0
}

func Sub64(x, y, borrow uint64) (diff, borrowOut uint64) {
	diff = x - y - borrow
	if x < y || x == y && borrow != 0 {
		return diff, 1
	}
	return diff, 0
}

func Mul64(x, y uint64) (hi, lo uint64) { return goscript.MultiplyHigh64(x, y), x * y }

func Div64(hi, lo, y uint64) (quo, rem uint64) {
	if y == 0 {
		panic(divideError)
	}
	if hi >= y {
		panic(overflowError)
	}
	quo = goscript.Divide128(hi, lo, y)
	return quo, lo - quo*y
}
