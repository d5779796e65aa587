// Conversions by the host's, which are exact. Go's own need 128-bit arithmetic
// and a large table. The rare cases take Go's slow path, through type decimal.

package strconv

import "internal/goscript"

func Itoa(i int) string                    { return goscript.IntegerText(i, 10) }
func FormatInt(i int64, base int) string   { return goscript.IntegerText(i, checkBase(base)) }
func FormatUint(i uint64, base int) string { return goscript.IntegerText(i, checkBase(base)) }

func AppendInt(dst []byte, i int64, base int) []byte   { return append(dst, FormatInt(i, base)...) }
func AppendUint(dst []byte, i uint64, base int) []byte { return append(dst, FormatUint(i, base)...) }

func checkBase(base int) int {
	if base < 2 || base > 36 {
		panic("strconv: illegal AppendInt/FormatInt base")
	}
	return base
}

// dboxFtoa stores the fewest digits that identify mant × 2^exp.
func dboxFtoa(d *decimalSlice, mant uint64, exp int, denorm bool, bitSize int) {
	if bitSize == 32 {
		exact := exactDecimal(mant, exp)
		roundShortest(exact, mant, exp+float32MantBits, &float32info)
		d.nd, d.dp = copy(d.d, exact.d[:exact.nd]), exact.dp
		return
	}
	text, point := goscript.FloatDigits(scaled(mant, exp), 0)
	d.nd, d.dp = copy(d.d, text), point
}

// fixedFtoa stores mant × 2^exp, rounded to that many digits or, for format
// 'f', to prec places.
func fixedFtoa(d *decimalSlice, mant uint64, exp, digits, prec int, fmt byte) {
	text, point := goscript.FloatDigits(scaled(mant, exp), digits+3)
	keep := digits
	if fmt == 'f' {
		keep = point + prec
	}
	switch {
	case keep < 0:
		d.nd, d.dp = 0, 0
	case text[keep:keep+2] == "50":
		// So near a half that the host's rounding may have decided it.
		exact := exactDecimal(mant, exp)
		exact.Round(keep)
		d.nd, d.dp = copy(d.d, exact.d[:exact.nd]), exact.dp
	default:
		d.nd, d.dp = copy(d.d, text[:keep]), point
		d.roundOff(text[keep] >= '5')
	}
}

// roundOff adds one to the last digit if up is set, and drops trailing zeros.
func (d *decimalSlice) roundOff(up bool) {
	for d.nd > 0 && (up && d.d[d.nd-1] == '9' || !up && d.d[d.nd-1] == '0') {
		d.nd--
	}
	switch {
	case up && d.nd == 0:
		d.d[0], d.nd, d.dp = '1', 1, d.dp+1
	case up:
		d.d[d.nd-1]++
	}
}

func exactDecimal(mant uint64, exp int) *decimal {
	d := new(decimal)
	d.Assign(mant)
	d.Shift(exp)
	return d
}

// scaled returns mant × 2^exp, which is a float64 though 2^exp may not be.
func scaled(mant uint64, exp int) float64 {
	return float64(mant) * powerOfTwo(exp>>1) * powerOfTwo(exp-exp>>1)
}

func powerOfTwo(exp int) float64 {
	return goscript.WithFloat64High(0, uint32(exp-float64Bias)<<(float64MantBits-32))
}

// eiselLemire64 converts a decimal, unless it is out of range.
func eiselLemire64(man uint64, exp10 int, neg bool) (f float64, ok bool) {
	f = goscript.DecimalToFloat(man, exp10)
	if neg {
		f = -f
	}
	return f, f-f == 0
}

// eiselLemire32 also gives up where rounding twice could be wrong: half way
// between two float32s, or below the normal ones.
func eiselLemire32(man uint64, exp10 int, neg bool) (f float32, ok bool) {
	const extraBits = float64MantBits - float32MantBits
	wide, _ := eiselLemire64(man, exp10, neg)
	f = float32(wide)
	halfWay := uint32(float64bits(wide))&(1<<extraBits-1) == 1<<(extraBits-1)
	return f, f-f == 0 && !halfWay && goscript.Abs(wide) >= 0x1p-126
}
