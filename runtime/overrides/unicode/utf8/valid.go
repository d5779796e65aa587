// Whole texts, without the 64-bit words that are slow in JavaScript.

package utf8

import "internal/goscript"

// Valid reports whether p is all valid UTF-8.
func Valid(p []byte) bool {
	for at := 0; at < len(p); {
		r, size := DecodeRune(p[at:])
		if r == RuneError && size == 1 {
			return false
		}
		at += size
	}
	return true
}

// ValidString reports whether s is all valid UTF-8.
func ValidString(s string) bool {
	if goscript.IsASCII(s) {
		return true
	}
	for at := 0; at < len(s); {
		r, size := DecodeRuneInString(s[at:])
		if r == RuneError && size == 1 {
			return false
		}
		at += size
	}
	return true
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
