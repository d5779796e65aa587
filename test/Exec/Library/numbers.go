// The conversions and float operations that rest on the host's, at their edges.
package main

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/bits"
	"math/rand/v2"
	"strconv"
)

func main() {
	for _, f := range []float64{0.5, 1.5, 2.5, 0.125, 0.375, 1.005, 9.995, 99.5, 1e23, 5e-324, 0.000499, 250} {
		fmt.Printf("%v %.0f %.2f %.0e %.2g %v\n", f, f, f, f, f, float32(f))
	}

	digest := fnv.New64a()
	r := rand.New(rand.NewChaCha8([32]byte{1}))
	for range 3000 {
		u := r.Uint64()
		f := math.Float64frombits(u)
		short := float64(int16(u)) / float64(int(1)<<(u>>60))
		precision := r.IntN(18)
		text := strconv.FormatFloat(f, 'e', precision, 64)
		wide, _ := strconv.ParseFloat(text, 64)
		narrow, _ := strconv.ParseFloat(text, 32)
		frac, exp := math.Frexp(f)
		hi, lo := bits.Mul64(u, u>>7)
		quo, rem := bits.Div64(hi, lo, u|1)
		fmt.Fprintln(digest, f, text, wide, narrow, math.Float32frombits(uint32(u)), frac, exp, hi, lo, quo, rem)
		fmt.Fprintf(digest, "%.*f %.*g\n", precision%8, short, precision, short)
		fmt.Fprintln(digest, math.Ldexp(f, r.IntN(4400)-2200), math.Round(short), math.Mod(f, short))
		fmt.Fprintln(digest, bits.Len64(u>>(u&63)), bits.TrailingZeros64(u<<(u&63)), bits.OnesCount64(u))
	}
	fmt.Printf("%x\n", digest.Sum64())
}
