// The searches and comparisons that Go writes in assembly.

package bytealg

import "internal/goscript"

// A call of the host costs about as much as a loop over this many bytes.
const short = 128

func MakeNoZero(n int) []byte { return make([]byte, n) }

func Equal(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i, c := range a {
		if c != b[i] {
			return false
		}
		if i == short/4 && len(a) > short {
			return goscript.CompareBytes(a, b) == 0
		}
	}
	return true
}

func Compare(a, b []byte) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return order(a[i], b[i])
		}
		if i == short {
			return goscript.CompareBytes(a, b)
		}
	}
	return order(len(a), len(b))
}

func CompareString(a, b string) int { return order(a, b) }

func order[T byte | int | string](a, b T) int {
	switch {
	case a == b:
		return 0
	case a < b:
		return -1
	}
	return 1
}

func IndexByte(b []byte, c byte) int {
	for i := range min(len(b), short) {
		if b[i] == c {
			return i
		}
	}
	if len(b) > short {
		return goscript.FindByte(b, c)
	}
	return -1
}

func IndexByteString(s string, c byte) int { return goscript.IndexOf(s, goscript.ByteString(c)) }
