// The inner loops and modular operations, on the host's big integers.

package bigmod

import "internal/goscript"

func addMulVVW(z, x []uint, y uint) (carry uint) { return goscript.WordsAddProduct(z, z, x, y, 0) }

func (x *Nat) add(y *Nat) (c uint) { return goscript.WordsAddProduct(x.limbs, x.limbs, y.limbs, 1, 0) }
func (x *Nat) sub(y *Nat) (c uint) { return goscript.WordsSubtract(x.limbs, x.limbs, y.limbs) }

// Mod sets out to x mod m.
func (out *Nat) Mod(x *Nat, m *Modulus) *Nat {
	remainder := NewNat().resetFor(m)
	goscript.WordsDivide(make([]uint, len(x.limbs)), remainder.limbs, x.limbs, m.nat.limbs)
	return out.set(remainder)
}

// Mul sets x to x × y mod m.
func (x *Nat) Mul(y *Nat, m *Modulus) *Nat {
	product := NewNat().reset(len(x.limbs) + len(y.limbs))
	goscript.WordsMultiply(product.limbs, x.limbs, y.limbs)
	return x.Mod(product, m)
}

// rr returns the square of the Montgomery radix, mod m.
func rr(m *Modulus) *Nat {
	top := 2 * len(m.nat.limbs)
	square := NewNat().reset(top + 1)
	square.limbs[top] = 1
	return square.Mod(square, m)
}

// Exp sets out to x^e mod m, where e is big-endian and m is odd.
func (out *Nat) Exp(x *Nat, e []byte, m *Modulus) *Nat {
	return out.power("Exp", x, NewNat().resetToBytes(e).limbs, m)
}

// ExpShortVarTime is Exp for an exponent of one word.
func (out *Nat) ExpShortVarTime(x *Nat, e uint, m *Modulus) *Nat {
	return out.power("ExpShortVarTime", x, []uint{e}, m)
}

func (out *Nat) power(caller string, x *Nat, e []uint, m *Modulus) *Nat {
	if !m.odd {
		panic("bigmod: modulus for " + caller + " must be odd")
	}
	result := NewNat().resetFor(m)
	goscript.WordsPower(result.limbs, x.limbs, e, m.nat.limbs)
	return out.set(result)
}
