// The inner loops and exponentiation, on the host's big integers.

package bigmod

import "internal/goscript"

func addMulVVW(z, x []uint, y uint) (carry uint) { return goscript.WordsAddProduct(z, z, x, y, 0) }

func (x *Nat) add(y *Nat) (c uint) { return goscript.WordsAddProduct(x.limbs, x.limbs, y.limbs, 1, 0) }
func (x *Nat) sub(y *Nat) (c uint) { return goscript.WordsSubtract(x.limbs, x.limbs, y.limbs) }

// Exp sets out to x^e mod m, where e is big-endian and m is odd.
func (out *Nat) Exp(x *Nat, e []byte, m *Modulus) *Nat {
	if !m.odd {
		panic("bigmod: modulus for Exp must be odd")
	}
	power := NewNat().resetFor(m)
	goscript.WordsPower(power.limbs, x.limbs, NewNat().resetToBytes(e).limbs, m.nat.limbs)
	return out.set(power)
}
