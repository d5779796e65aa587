// The operations on a float's bits, in 32-bit halves or by exact host
// functions. The host's other functions round differently from Go's.

package math

import "internal/goscript"

// The fields of a float64's upper half.
const (
	highSign  = 1 << 31
	highShift = shift - 32
	highMask  = mask << highShift
)

func Float64bits(f float64) uint64     { return goscript.Float64bits(f) }
func Float64frombits(b uint64) float64 { return goscript.Float64frombits(b) }
func Float32bits(f float32) uint32     { return goscript.Float32bits(f) }
func Float32frombits(b uint32) float32 { return goscript.Float32frombits(b) }

func Abs(x float64) float64   { return goscript.Abs(x) }
func Floor(x float64) float64 { return goscript.Floor(x) }
func Ceil(x float64) float64  { return goscript.Ceil(x) }
func Trunc(x float64) float64 { return goscript.Trunc(x) }
func Sqrt(x float64) float64  { return goscript.Sqrt(x) }

func Mod(x, y float64) float64 { return goscript.FloatRemainder(x, y) }

func Inf(sign int) float64 {
	var zero float64
	if sign < 0 {
		return -1 / zero
	}
	return 1 / zero
}

func Signbit(x float64) bool { return goscript.Float64High(x) >= highSign }

func Copysign(f, sign float64) float64 {
	return goscript.WithFloat64High(f, goscript.Float64High(f)&^highSign|goscript.Float64High(sign)&highSign)
}

// Round returns the nearest integer, and rounds a half away from zero.
func Round(x float64) float64 {
	whole := Trunc(x)
	switch {
	case x-whole >= 0.5:
		return whole + 1
	case x-whole <= -0.5:
		return whole - 1
	}
	return whole
}

func frexp(f float64) (frac float64, exp int) {
	if f == 0 || f-f != 0 {
		return f, 0
	}
	if Abs(f) < 0x1p-1022 {
		f, exp = f*0x1p52, -52
	}
	high := goscript.Float64High(f)
	exp += int(high&highMask>>highShift) - (bias - 1)
	return goscript.WithFloat64High(f, high&^highMask|(bias-1)<<highShift), exp
}

func ldexp(frac float64, exp int) float64 {
	const step = 1000
	if exp >= -step && exp <= step {
		return frac * powerOfTwo(exp)
	}
	frac, own := frexp(frac)
	exp = within(within(exp, 4*step)+own, 2*step)
	// Only the second factor can make the product round.
	first := within(exp, step)
	return frac * powerOfTwo(first) * powerOfTwo(exp-first)
}

func within(n, limit int) int {
	switch {
	case n > limit:
		return limit
	case n < -limit:
		return -limit
	}
	return n
}

func powerOfTwo(exp int) float64 {
	return goscript.WithFloat64High(0, uint32(exp+bias)<<highShift)
}

// Pow returns x to the power of y. Where no product can leave the normal range,
// it rounds as pow does without keeping the exponents apart.
func Pow(x, y float64) float64 {
	whole := Trunc(Abs(y))
	part := Abs(y) - whole
	if !(Abs(x) > 1e-9 && Abs(x) < 1e9 && whole < 30) || part == 0.5 || part != 0 && x < 0 {
		return pow(x, y)
	}
	result := 1.0
	if part > 0.5 {
		part, whole = part-1, whole+1
	}
	if part != 0 {
		result = Exp(part * Log(x))
	}
	for n := int32(whole); n > 0; n >>= 1 {
		if n&1 != 0 {
			result *= x
		}
		x *= x
	}
	if y < 0 {
		return 1 / result
	}
	return result
}
