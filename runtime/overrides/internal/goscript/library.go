// Intrinsics that make packages math, math/bits, strconv and strings fast.

package goscript

//goscript:pure
func Floor(x float64) float64

//goscript:pure
func Ceil(x float64) float64

//goscript:pure
func Trunc(x float64) float64

//goscript:pure
func Sqrt(x float64) float64

//goscript:pure
func Abs(x float64) float64

// FloatRemainder is C's fmod.
//
//goscript:pure
func FloatRemainder(x, y float64) float64

// Float64High returns the upper 32 bits of f.
//
//goscript:pure
func Float64High(f float64) uint32

// WithFloat64High returns f with its upper 32 bits replaced.
//
//goscript:pure
func WithFloat64High(f float64, high uint32) float64

//goscript:pure
func LeadingZeros32(x uint32) int32

// MultiplyHigh64 returns the upper half of a 128-bit product.
//
//goscript:pure
func MultiplyHigh64(x, y uint64) uint64

// Divide128 returns a quotient. The divisor is greater than high.
//
//goscript:pure
func Divide128(high, low, divisor uint64) uint64

// IndexOf returns where part first occurs in s, or -1.
//
//goscript:pure
func IndexOf(s, part string) int

// IndexFrom is [IndexOf] for a search that starts at a position inside s.
//
//goscript:pure
func IndexFrom(s, part string, start int) int

// LastIndexOf returns where part last occurs in s, or -1.
//
//goscript:pure
func LastIndexOf(s, part string) int

// ByteString returns the string whose only byte is c.
//
//goscript:pure
func ByteString(c byte) string

// CloneString returns s in bytes of its own. Where strings have no address, it
// does nothing.
//
//goscript:pure
func CloneString(s string) string

// LastBytes returns the last count of six bytes. Each word has three, the first lowest.
//
//goscript:pure
func LastBytes(older, newer int32, count int) string

// RepeatByte returns up to 128 copies of c.
//
//goscript:pure
func RepeatByte(c byte, count int) string

//goscript:pure
func IsASCII(s string) bool

// LowerASCII and UpperASCII take a string that is all ASCII.
//
//goscript:pure
func LowerASCII(s string) string

//goscript:pure
func UpperASCII(s string) string

// ExtendString returns s + more. Extending each result in turn takes time in
// proportion to the final length.
//
//goscript:pure
func ExtendString(s, more string) string

// SealChunk makes s flat if it is long enough to be set aside, and reports
// whether it is. On the virtual machine no string is.
//
//goscript:noescape
func SealChunk(s string) bool

// IntegerText spells n in lower case, in a base from 2 to 36.
//
//goscript:pure
func IntegerText[T int | int64 | uint64](n T, base int) string

// FloatText spells an f from 1e-4 to 1e15 in size, with the fewest digits that
// identify it and no exponent.
//
//goscript:pure
func FloatText(f float64) string

// FloatDigits returns count significant digits of a positive f, where a half may
// round either way, and how many digits come before the point. A count of 0 asks
// for the fewest that identify f.
//
//goscript:pure
func FloatDigits(f float64, count int) (digits string, point int)

// DecimalToFloat returns the float nearest to mantissa × 10^exponent.
//
//goscript:pure
func DecimalToFloat(mantissa uint64, exponent int) float64

//goscript:noescape
func JoinStrings(elems []string, sep string) string

// FindByte is bytes.IndexByte, for long slices.
//
//goscript:noescape
func FindByte(b []byte, c byte) int

// CompareBytes is bytes.Compare, for long slices.
//
//goscript:noescape
func CompareBytes(a, b []byte) int
