// Short cuts for the numbers and strings that are most common.

package strconv

import "internal/strconv"

// shortDecimal reads up to nine digits and nothing else, or returns -1.
func shortDecimal(s string) int32 {
	if s == "" || len(s) > 9 {
		return -1
	}
	var n int32
	for i := range len(s) {
		digit := int32(s[i]) - '0'
		if digit < 0 || digit > 9 {
			return -1
		}
		n = n*10 + digit
	}
	return n
}

// Atoi is ParseInt(s, 10, 0), as an int.
func Atoi(s string) (int, error) {
	if n := shortDecimal(s); n >= 0 {
		return int(n), nil
	}
	n, err := strconv.Atoi(s)
	if err != nil {
		err = toError("Atoi", s, 0, 0, err)
	}
	return n, err
}

// ParseInt reads an integer that must fit in bitSize bits. Base 0 goes by the prefix.
func ParseInt(s string, base int, bitSize int) (int64, error) {
	if base == 10 && (bitSize == 64 || bitSize == 32 || bitSize == 0) {
		if n := shortDecimal(s); n >= 0 {
			return int64(n), nil
		}
	}
	n, err := strconv.ParseInt(s, base, bitSize)
	if err != nil {
		err = toError("ParseInt", s, base, bitSize, err)
	}
	return n, err
}

// Quote spells s as a Go string literal.
func Quote(s string) string {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return quoteWith(s, '"', false, false)
		}
	}
	return `"` + s + `"`
}
