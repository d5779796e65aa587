// Whole texts, without the 64-bit words that are slow in JavaScript.

package utf8

import "internal/goscript"

// Valid reports whether p is all valid UTF-8.
func Valid(p []byte) bool { return allValid(p) }

// ValidString reports whether s is all valid UTF-8.
func ValidString(s string) bool { return goscript.IsASCII(s) || allValid(s) }

func allValid[T []byte | string](text T) bool {
	// How many bytes the present rune still needs, and the range of the next.
	needed, low, high := int32(0), byte(0x80), byte(0xBF)
	for i := range len(text) {
		switch c := text[i]; {
		case needed > 0:
			if c < low || c > high {
				return false
			}
			needed, low, high = needed-1, 0x80, 0xBF
		case c < 0x80:
		case c < 0xC2 || c > 0xF4:
			return false
		case c < 0xE0:
			needed = 1
		case c == 0xE0:
			needed, low = 2, 0xA0
		case c == 0xED: // Surrogates start above this.
			needed, high = 2, 0x9F
		case c < 0xF0:
			needed = 2
		case c == 0xF0:
			needed, low = 3, 0x90
		case c == 0xF4:
			needed, high = 3, 0x8F
		default:
			needed = 3
		}
	}
	return needed == 0
}

// RuneCountInString counts the runes of s, and each invalid byte as one.
func RuneCountInString(s string) int {
	if goscript.IsASCII(s) {
		return len(s)
	}
	count := 0
	for range s {
		count++
	}
	return count
}
