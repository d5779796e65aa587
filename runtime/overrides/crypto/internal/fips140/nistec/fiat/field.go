// The prime fields of the NIST curves, on the host's big integers. The original's
// unrolled functions of 64-bit words are too long for an engine to optimise.

//goscript:replace-package

package fiat

import (
	"errors"
	"internal/goscript"
)

type (
	P224Element = element[p224]
	P256Element = element[p256]
	P384Element = element[p384]
	P521Element = element[p521]
)

type (
	p224 struct{}
	p256 struct{}
	p384 struct{}
	p521 struct{}
)

var (
	prime224 = newModulus("P224", 28, bitRange{96, 224}, bitRange{0, 1})                       // 2^224 − 2^96 + 1
	prime256 = newModulus("P256", 32, bitRange{224, 256}, bitRange{192, 193}, bitRange{0, 96}) // 2^256 − 2^224 + 2^192 + 2^96 − 1
	prime384 = newModulus("P384", 48, bitRange{129, 384}, bitRange{96, 128}, bitRange{0, 32})  // 2^384 − 2^128 − 2^96 + 2^32 − 1
	prime521 = newModulus("P521", 66, bitRange{0, 521})                                        // 2^521 − 1
)

func (p224) prime() *modulus { return prime224 }
func (p256) prime() *modulus { return prime256 }
func (p384) prime() *modulus { return prime384 }
func (p521) prime() *modulus { return prime521 }

type modulus struct {
	name    string
	value   goscript.Natural
	encoded string // big-endian, in as many bytes as each element has
}

// A bitRange includes its first bit and not its last.
type bitRange struct{ from, to int }

// newModulus returns the number of size bytes that has ones in these ranges.
func newModulus(name string, size int, ranges ...bitRange) *modulus {
	encoded := make([]byte, size)
	for _, r := range ranges {
		for bit := r.from; bit < r.to; bit++ {
			encoded[size-1-bit/8] |= 1 << (bit % 8)
		}
	}
	return &modulus{name, goscript.NaturalFromBytes(encoded), string(encoded)}
}

type field interface{ prime() *modulus }

// An element is an integer modulo the prime of F.
type element[F field] struct {
	x goscript.Natural
}

func primeOf[F field]() *modulus {
	var f F
	return f.prime()
}

func (e *element[F]) assign(x goscript.Natural) *element[F] {
	e.x = x
	return e
}

func (e *element[F]) One() *element[F]              { return e.assign(goscript.NaturalFromBytes([]byte{1})) }
func (e *element[F]) Set(t *element[F]) *element[F] { return e.assign(t.x) }

func (e *element[F]) Add(a, b *element[F]) *element[F] {
	return e.assign(goscript.NaturalAddMod(a.x, b.x, primeOf[F]().value))
}

func (e *element[F]) Sub(a, b *element[F]) *element[F] {
	return e.assign(goscript.NaturalSubMod(a.x, b.x, primeOf[F]().value))
}

func (e *element[F]) Mul(a, b *element[F]) *element[F] {
	return e.assign(goscript.NaturalMulMod(a.x, b.x, primeOf[F]().value))
}

func (e *element[F]) Square(a *element[F]) *element[F] { return e.Mul(a, a) }

// Invert sets e to a^(p−2), which is 1/a, or 0 if a is 0.
func (e *element[F]) Invert(a *element[F]) *element[F] {
	var exponent, power element[F]
	power.One()
	for _, digit := range exponent.Sub(&exponent, &power).Sub(&exponent, &power).Bytes() {
		for bit := 7; bit >= 0; bit-- {
			if power.Square(&power); digit>>bit&1 == 1 {
				power.Mul(&power, a)
			}
		}
	}
	return e.Set(&power)
}

// Select sets e to a if cond is 1, and to b if it is 0.
func (e *element[F]) Select(a, b *element[F], cond int) *element[F] {
	if cond == 1 {
		return e.Set(a)
	}
	return e.Set(b)
}

func (e *element[F]) IsZero() int {
	if e.x == nil {
		return 1
	}
	return 0
}

func (e *element[F]) Equal(t *element[F]) int { return new(element[F]).Sub(e, t).IsZero() }

func (e *element[F]) Bytes() []byte {
	encoded := make([]byte, len(primeOf[F]().encoded))
	goscript.NaturalToBytes(encoded, e.x)
	return encoded
}

// SetBytes takes only what Bytes could return.
func (e *element[F]) SetBytes(encoded []byte) (*element[F], error) {
	if limit := primeOf[F]().encoded; len(encoded) != len(limit) || string(encoded) >= limit {
		return nil, errors.New("invalid " + primeOf[F]().name + "Element encoding")
	}
	return e.assign(goscript.NaturalFromBytes(encoded)), nil
}
