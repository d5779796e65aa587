// Sine and cosine with a 32-bit count of octants. Each rounds as Go's does.

package math

func sin(x float64) float64 {
	switch {
	case x > 0:
		return wave(x, 0)
	case x < 0:
		return wave(-x, 4)
	}
	return x
}

func cos(x float64) float64 { return wave(Abs(x), 2) }

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (float64, float64) {
	if x != x {
		return NaN(), NaN()
	}
	return sin(x), cos(x)
}

// wave returns the sine of x plus an even number of octants. x is not negative.
func wave(x float64, octant int32) float64 {
	// The sum is π/4. A product with either of the first two is exact.
	const first, second, third = 0x1.921fb4p-1, 0x1.4442dp-25, 0x1.8469898cc517p-49
	switch {
	case x < reduceThreshold:
		even := (int32(x*(4/Pi)) + 1) &^ 1
		octant += even
		x = x - float64(even)*first - float64(even)*second - float64(even)*third
	case x <= MaxFloat64:
		even, rest := trigReduce(x)
		octant += int32(even)
		x = rest
	default:
		return NaN()
	}
	square := x * x
	if octant&2 == 0 {
		x += x * square * (((((_sin[0]*square+_sin[1])*square+_sin[2])*square+_sin[3])*square+_sin[4])*square + _sin[5])
	} else {
		x = 1 - square*0.5 + square*square*(((((_cos[0]*square+_cos[1])*square+_cos[2])*square+_cos[3])*square+_cos[4])*square+_cos[5])
	}
	if octant&4 != 0 {
		return -x
	}
	return x
}
