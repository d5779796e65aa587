// Intrinsics for natural numbers held as words, least first. A result fills its
// slice, which must be long enough, and may take the place of an operand.

package goscript

// WordsMultiply sets z to x × y.
func WordsMultiply[W ~uint](z, x, y []W)

// WordsDivide divides x by y, which is not zero.
func WordsDivide[W ~uint](quotient, remainder, x, y []W)

// WordsPower sets z to x^y mod m, where m is not zero.
func WordsPower[W ~uint](z, x, y, m []W)

// WordsDecimal spells x in base 10.
func WordsDecimal[W ~uint](x []W) string

// WordsAddProduct sets z to x + y×m + carry, and returns the word that does not
// fit. It reads len(z) words of y, and of x unless that is empty.
func WordsAddProduct[W ~uint](z, x, y []W, m, carry W) W

// WordsDivideShort sets z to top:x ÷ y, where top < y < 2^30, and returns the remainder.
func WordsDivideShort[W ~uint](z []W, top W, x []W, y W) W

// WordsAdd sets z to x + y, reading len(z) words of each, and returns the carry.
func WordsAdd[W ~uint](z, x, y []W) W

// WordsSubtract sets z to x − y, reading len(z) words of each, and returns the borrow.
func WordsSubtract[W ~uint](z, x, y []W) W

// A Natural is a number in the back end's own form, for long runs of arithmetic.
// It never changes, and is nil just when it is zero.
//
//goscript:opaque
type Natural *struct{}

// NaturalFromBytes reads a number whose greatest byte is first.
func NaturalFromBytes(b []byte) Natural

// NaturalToBytes is the inverse. It fills b, which must be long enough.
func NaturalToBytes(b []byte, x Natural)

// These three take an x and a y that are less than m.

//goscript:pure
func NaturalAddMod(x, y, m Natural) Natural

//goscript:pure
func NaturalSubMod(x, y, m Natural) Natural

//goscript:pure
func NaturalMulMod(x, y, m Natural) Natural
