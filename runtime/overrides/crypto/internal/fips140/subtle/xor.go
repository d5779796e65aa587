package subtle

import "unsafe"

// xorBytes goes byte by byte, where the original views the bytes as words.
func xorBytes(dst, x, y *byte, n int) {
	xorLoop(unsafe.Slice(dst, n), unsafe.Slice(x, n), unsafe.Slice(y, n))
}
