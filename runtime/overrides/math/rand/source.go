// The seeded generator, which gives small results without a bigint.

package rand

// A slice's elements can be read as 32-bit halves, and an array's cannot.
type rngSource struct {
	tap, feed int
	vec       []int64
}

func newSource(seed int64) *rngSource {
	source := &rngSource{vec: make([]int64, rngLen)}
	source.Seed(seed)
	return source
}

func (rng *rngSource) Uint64() uint64 { return uint64(rng.step()) }

// step adds one word of the ring to another, and returns the sum.
func (rng *rngSource) step() int64 {
	tap, feed := before(rng.tap), before(rng.feed)
	rng.tap, rng.feed = tap, feed
	sum := rng.vec[feed] + rng.vec[tap]
	rng.vec[feed] = sum
	return sum
}

func before(i int) int {
	if i <= 0 || i >= rngLen {
		return rngLen - 1
	}
	return i - 1
}

func (r *Rand) next63() int64 {
	if seeded, ok := r.src.(*rngSource); ok {
		return seeded.step() & rngMask
	}
	return r.src.Int63()
}

// Int31 returns 31 random bits.
func (r *Rand) Int31() int32 { return int32(r.next63() >> 32) }

// Uint32 returns 32 random bits.
func (r *Rand) Uint32() uint32 { return uint32(r.next63() >> 31) }

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 {
	for {
		if f := float64(r.next63()) * 0x1p-63; f != 1 {
			return f
		}
	}
}

// Int31n returns a number in [0, n), and panics unless n is positive.
func (r *Rand) Int31n(n int32) int32 {
	if n <= 0 {
		panic("invalid argument to Int31n")
	}
	for {
		// Draw again if v is in a last run of n numbers that is cut short.
		v := r.Int31()
		if n&(n-1) == 0 {
			return v & (n - 1)
		}
		if rest := v % n; v-rest <= int32max-(n-1) {
			return rest
		}
	}
}
