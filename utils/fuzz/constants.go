// Constants, mostly at the edges of their types.

package main

import (
	"fmt"
	"math/big"
	"strconv"
)

// The widths at which a representation in JavaScript changes or an operator
// wraps.
var edges = []int{7, 8, 15, 16, 24, 26, 30, 31, 31, 32, 32, 52, 53, 53, 54, 62, 63, 63, 64}

// constant returns a typed constant of a basic type.
func (g *generator) constant(t *goType) string {
	switch t.kind {
	case intKind:
		return fmt.Sprintf("%s(%s)", t, g.integer(t))
	case floatKind:
		return fmt.Sprintf("%s(%s%s)", t, g.oneOf("", "", "-"), g.oneOf(
			"0", "1", "0.5", "0.1", "2.5", "3", "1e-45", "1e10", "16777217", "2147483648",
			"4294967295.5", "9007199254740993", "1e19", "3e38", fmt.Sprint(g.Float32()*1000)))
	case boolKind:
		return g.oneOf("true", "false")
	}
	return strconv.Quote(g.oneOf("", "a", "go", "Zebra", "é", "世界", "\xff", "\xe4\xb8", "😀", "\uffff", "\x00"))
}

// integer returns a value of t, most often a small one or one near an edge.
func (g *generator) integer(t *goType) *big.Int {
	n := big.NewInt(g.Int64N(12))
	switch roll := g.IntN(10); {
	case roll < 5:
		n.Lsh(big.NewInt(1), uint(min(pick(g, edges), t.bits-g.IntN(2))))
		n.Add(n, big.NewInt(g.Int64N(5)-2))
	case roll < 7:
		n.SetUint64(g.Uint64() >> g.IntN(64))
	}
	if t.signed && g.chance(35) {
		n.Neg(n)
	}

	return t.wrap(n)
}

// wrap returns n as converted to an integer type.
func (t *goType) wrap(n *big.Int) *big.Int {
	low, high := t.bounds()
	offset := new(big.Int).Sub(n, low)
	return offset.Add(offset.Mod(offset, high.Sub(high, low)), low)
}

// bounds returns the range [low, high) of an integer type.
func (t *goType) bounds() (low, high *big.Int) {
	low, high = new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(t.bits))
	if t.signed {
		low.Neg(high.Rsh(high, 1))
	}
	return low, high
}
