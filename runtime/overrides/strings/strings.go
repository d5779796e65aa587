// The functions that the host's strings do much faster.

package strings

import "internal/goscript"

// LastIndex returns where substr last occurs in s, or -1.
func LastIndex(s, substr string) int { return goscript.LastIndexOf(s, substr) }

// Join returns the elements with sep between them.
func Join(elems []string, sep string) string {
	if len(elems) > 8 {
		return goscript.JoinStrings(elems, sep)
	}
	text := ""
	for i, s := range elems {
		if i > 0 {
			text += sep
		}
		text += s
	}
	return text
}

// Repeat returns count copies of s. It panics if count is negative or the
// length would overflow.
func Repeat(s string, count int) string {
	if count < 0 {
		panic("strings: negative Repeat count")
	}
	if s != "" && count > maxInt/len(s) {
		panic("strings: Repeat output length overflow")
	}
	var b Builder
	b.Grow(len(s) * count)
	for ; count > 0; count >>= 1 {
		if count&1 != 0 {
			b.text += s
		}
		if count > 1 {
			s += s
		}
	}
	return b.text
}
