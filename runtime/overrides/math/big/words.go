// The inner loops and the long operations, on the host's big integers.

package big

import (
	"internal/goscript"
	"math/bits"
)

func addVV(z, x, y []Word) (c Word)                 { return goscript.WordsAdd(z, x, y) }
func subVV(z, x, y []Word) (c Word)                 { return goscript.WordsSubtract(z, x, y) }
func mulAddVWW(z, x []Word, y, r Word) (c Word)     { return goscript.WordsAddProduct(z, nil, x, y, r) }
func addMulVVWW(z, x, y []Word, m, a Word) (c Word) { return goscript.WordsAddProduct(z, x, y, m, a) }

// divWVW divides xn:x by y, where xn < y.
func divWVW(z []Word, xn Word, x []Word, y Word) (r Word) {
	if y < 1<<30 {
		return goscript.WordsDivideShort(z, xn, x, y)
	}
	rest, divisor := uint64(xn), uint64(y)
	for i := len(z) - 1; i >= 0; i-- {
		var digit uint64
		digit, rest = bits.Div64(rest, uint64(x[i]), divisor)
		z[i] = Word(digit)
	}
	return Word(rest)
}

func (z nat) mul(stk *stack, x, y nat) nat {
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(y) == 0 {
		return z[:0] // A nil stays nil, which reflect.DeepEqual can see.
	}
	if len(y) == 1 {
		return z.mulAddWW(x, y[0], 0)
	}
	z = z.fresh(len(x)+len(y), x, y)
	goscript.WordsMultiply(z, x, y)
	return z.norm()
}

func (z nat) sqr(stk *stack, x nat) nat { return z.mul(stk, x, x) }

// divLarge keeps the quotient in z and the remainder in z2, where they fit.
func (z nat) divLarge(stk *stack, z2, u, v nat) (q, r nat) {
	r = z2.make(len(v))
	q = z.fresh(len(u)-len(v)+1, r, nil)
	goscript.WordsDivide(q, r, u, v)
	return q.norm(), r.norm()
}

func (z nat) expNNMontgomery(stk *stack, x, y, m nat) nat {
	z = z.fresh(len(m), m, nil)
	goscript.WordsPower(z, x, y, m)
	return z.norm()
}

// fresh is like make, but does not reuse the storage of x or y.
func (z nat) fresh(n int, x, y nat) nat {
	if alias(z, x) || alias(z, y) {
		z = nil
	}
	return z.make(n)
}

// utoa spells x, for fmt and for Float and Rat.
func (x nat) utoa(base int) []byte {
	if base == 10 {
		return []byte(goscript.WordsDecimal(x))
	}
	return x.itoa(false, base)
}

// Text spells x in a base from 2 to 62.
func (x *Int) Text(base int) string {
	switch {
	case x == nil:
		return "<nil>"
	case x.neg && len(x.abs) > 0:
		return "-" + string(x.abs.utoa(base))
	}
	return string(x.abs.utoa(base))
}
