// The searches and comparisons that Go writes in assembly.

package bytealg

import "internal/goscript"

func MakeNoZero(n int) []byte { return make([]byte, n) }

func Equal(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i, c := range a {
		if c != b[i] {
			return false
		}
	}
	return true
}

func Compare(a, b []byte) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return order(a[i], b[i])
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
	for i, x := range b {
		if x == c {
			return i
		}
	}
	return -1
}

func IndexByteString(s string, c byte) int { return goscript.IndexOf(s, goscript.ByteString(c)) }
