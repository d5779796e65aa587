package fmt

import "internal/goscript"

// fmtInteger writes a sign, a prefix, zeros and digits, which come from the host.
func (f *fmt) fmtInteger(u uint64, base int, isSigned bool, verb rune, digits string) {
	sign := ""
	switch {
	case isSigned && int64(u) < 0:
		sign, u = "-", -u
	case f.plus:
		sign = "+"
	case f.space:
		sign = " "
	}
	text := goscript.IntegerText(u, base)
	if digits == udigits {
		text = goscript.UpperASCII(text)
	}

	least := 0
	if f.precPresent {
		least = f.prec
	} else if f.zero && !f.minus && f.widPresent {
		least = f.wid - len(sign)
	}
	if least > len(text) {
		text = padding('0', text, least) + text
	}
	if f.sharp {
		text = basePrefix(base, text, digits) + text
	}
	if verb == 'O' {
		text = "0o" + text
	}
	if u == 0 && f.precPresent && f.prec == 0 {
		sign, text = "", ""
	}

	zero := f.zero
	f.zero = false
	f.padString(sign + text)
	f.zero = zero
}

func basePrefix(base int, text, digits string) string {
	switch {
	case base == 2:
		return "0b"
	case base == 16:
		return "0" + digits[16:]
	case base == 8 && text[0] != '0':
		return "0"
	}
	return ""
}
