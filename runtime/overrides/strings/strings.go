// The functions that the host's strings do much faster.

package strings

import (
	"internal/goscript"
	"unicode"
	"unicode/utf8"
)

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
	if len(s) == 1 && count > 1 && count <= 128 {
		return goscript.RepeatByte(s[0], count)
	}
	if count >= 1<<31 && s != "" && count > maxInt/len(s) {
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

// Split returns the parts of s between each sep, or its runes if sep is empty.
func Split(s, sep string) []string {
	if sep == "" {
		return explode(s, -1)
	}
	parts := roomForParts(s)
	start := 0
	for end := goscript.IndexOf(s, sep); end >= 0; end = goscript.IndexFrom(s, sep, start) {
		parts = append(parts, s[start:end])
		start = end + len(sep)
	}
	return clip(append(parts, s[start:]))
}

// Fields returns the runs of s between white space.
func Fields(s string) []string {
	fields := roomForParts(s)
	start := 0
	for i := range len(s) {
		switch c := s[i]; {
		case c > ' ' && c < utf8.RuneSelf:
		case c == ' ' || c >= '\t' && c <= '\r':
			if i > start {
				fields = append(fields, s[start:i])
			}
			start = i + 1
		case c == 0xc2 || c >= 0xe1 && c <= 0xe3:
			// Every wide space starts with one of these.
			if r, _ := utf8.DecodeRuneInString(s[i:]); unicode.IsSpace(r) {
				return FieldsFunc(s, unicode.IsSpace)
			}
		}
	}
	if start < len(s) {
		fields = append(fields, s[start:])
	}
	return clip(fields)
}

// FieldsFunc returns the runs of s between the runes that f accepts.
func FieldsFunc(s string, f func(rune) bool) []string {
	fields := roomForParts(s)
	start := 0
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		if f(r) {
			if at > start {
				fields = append(fields, s[start:at])
			}
			start = at + size
		}
		at += size
	}
	if start < len(s) {
		fields = append(fields, s[start:])
	}
	return clip(fields)
}

// Count returns how often substr occurs in s without overlapping. The empty
// string occurs before each rune and at the end.
func Count(s, substr string) int {
	if substr == "" {
		return utf8.RuneCountInString(s) + 1
	}
	count := 0
	for at := goscript.IndexOf(s, substr); at >= 0; at = goscript.IndexFrom(s, substr, at+len(substr)) {
		count++
	}
	return count
}

// ReplaceAll puts new in the place of each old that [Count] counts.
func ReplaceAll(s, old, new string) string {
	if old == "" {
		return Replace(s, old, new, -1)
	}
	text, done := "", 0
	for at := goscript.IndexOf(s, old); at >= 0; at = goscript.IndexFrom(s, old, done) {
		text = goscript.ExtendString(goscript.ExtendString(text, s[done:at]), new)
		done = at + len(old)
	}
	return text + s[done:]
}

// ToLower maps each letter to lower case.
func ToLower(s string) string {
	if goscript.IsASCII(s) {
		return changed(s, goscript.LowerASCII(s))
	}
	return Map(unicode.ToLower, s)
}

// ToUpper maps each letter to upper case.
func ToUpper(s string) string {
	if goscript.IsASCII(s) {
		return changed(s, goscript.UpperASCII(s))
	}
	return Map(unicode.ToUpper, s)
}

// Guessing how many parts a text has is faster than counting them.
func roomForParts(s string) []string { return make([]string, 0, min(len(s)/4+4, 64)) }
func clip(parts []string) []string   { return parts[:len(parts):len(parts)] }

// changed returns s itself if nothing changed, so that it keeps its address.
func changed(s, result string) string {
	if result == s {
		return s
	}
	return result
}
