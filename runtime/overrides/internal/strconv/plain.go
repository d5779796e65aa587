// Short cuts for the floats that people write: a few digits, and no exponent.

package strconv

import "internal/goscript"

// A float64 holds every integer of this many digits.
const exactDigits = 15

func FormatFloat(f float64, fmt byte, prec, bitSize int) string {
	if text := plainText(f, fmt, prec, bitSize); text != "" {
		return text
	}
	var buffer [32]byte
	return string(genericFtoa(buffer[:0], f, fmt, prec, bitSize))
}

func AppendFloat(dst []byte, f float64, fmt byte, prec, bitSize int) []byte {
	if text := plainText(f, fmt, prec, bitSize); text != "" {
		return append(dst, text...)
	}
	return genericFtoa(dst, f, fmt, prec, bitSize)
}

// plainText spells f, or returns "" where that is not easy.
func plainText(f float64, fmt byte, prec, bitSize int) string {
	size := goscript.Abs(f)
	switch {
	case bitSize != 64:
	case prec < 0 && size >= 1e-4 && (fmt == 'g' && size < 1e6 || fmt == 'f' && size < 1e15):
		return goscript.FloatText(f)
	case fmt == 'f' && prec >= 0 && prec <= exactDigits && f != 0:
		text := fixedText(size*float64pow10[prec], prec)
		if f < 0 && text != "" {
			return "-" + text
		}
		return text
	}
	return ""
}

// fixedText rounds a product, and puts a point before its last digits. It gives
// up if the product's own rounding may have moved it across a half.
func fixedText(scaled float64, places int) string {
	whole := goscript.Floor(scaled)
	excess := scaled - whole - 0.5
	if !(scaled < 1e15 && goscript.Abs(excess) > scaled*0x1p-52) {
		return ""
	}
	if excess > 0 {
		whole++
	}
	text := Itoa(int(whole))
	if places == 0 {
		return text
	}
	for len(text) <= places {
		text = "0" + text
	}
	return text[:len(text)-places] + "." + text[len(text)-places:]
}

func parseFloatPrefix(s string, bitSize int) (float64, int, error) {
	if bitSize != 32 {
		if f := plainValue(s); f == f {
			return f, len(s), nil
		}
		return atof64(s)
	}
	narrow, length, err := atof32(s)
	return float64(narrow), length, err
}

// plainValue reads a decimal whose digits make an exact integer, so that one
// division rounds it correctly. It returns NaN for any other text.
func plainValue(s string) float64 {
	var mantissa, zero float64
	digits, point := 0, -1
	for i := range len(s) {
		switch c := s[i]; {
		case c >= '0' && c <= '9':
			mantissa = mantissa*10 + float64(c-'0')
			digits++
		case c == '.' && point < 0:
			point = digits
		case c != '-' || i > 0:
			return zero / zero
		}
	}
	if digits == 0 || digits > exactDigits {
		return zero / zero
	}
	if point >= 0 {
		mantissa /= float64pow10[digits-point]
	}
	if s[0] == '-' {
		return -mantissa
	}
	return mantissa
}
