// SHA-256's compression in int32s, which engines never box, and a hash of a
// whole message that makes no Digest.

package sha256

import "math/bits"

// Only block uses the schedule. In JavaScript nothing interrupts that function,
// and the virtual machine has its own.
var schedule [64]int32

// block takes in the whole blocks of p.
func block(dig *Digest, p []byte) {
	for at := 0; at+chunk <= len(p); at += chunk {
		for i := range 16 {
			j := at + 4*i
			schedule[i] = int32(p[j])<<24 | int32(p[j+1])<<16 | int32(p[j+2])<<8 | int32(p[j+3])
		}
		for i := 16; i < 64; i++ {
			x, y := uint32(schedule[i-15]), uint32(schedule[i-2])
			schedule[i] = schedule[i-16] + schedule[i-7] +
				int32(bits.RotateLeft32(x, -7)^bits.RotateLeft32(x, -18)^x>>3) +
				int32(bits.RotateLeft32(y, -17)^bits.RotateLeft32(y, -19)^y>>10)
		}
		a, b, c, d := int32(dig.h[0]), int32(dig.h[1]), int32(dig.h[2]), int32(dig.h[3])
		e, f, g, h := int32(dig.h[4]), int32(dig.h[5]), int32(dig.h[6]), int32(dig.h[7])
		for i := range 64 {
			x, y := uint32(e), uint32(a)
			mixed := h + int32(_K[i]) + schedule[i] + (g ^ e&(f^g)) +
				int32(bits.RotateLeft32(x, -6)^bits.RotateLeft32(x, -11)^bits.RotateLeft32(x, -25))
			top := mixed + (a&b | c&(a|b)) +
				int32(bits.RotateLeft32(y, -2)^bits.RotateLeft32(y, -13)^bits.RotateLeft32(y, -22))
			h, g, f, e = g, f, e, d+mixed
			d, c, b, a = c, b, a, top
		}
		dig.h[0] += uint32(a)
		dig.h[1] += uint32(b)
		dig.h[2] += uint32(c)
		dig.h[3] += uint32(d)
		dig.h[4] += uint32(e)
		dig.h[5] += uint32(f)
		dig.h[6] += uint32(g)
		dig.h[7] += uint32(h)
	}
}

// spare is nil while it is in use. The virtual machine does not pre-empt this package.
var spare *Digest

// Sum returns the SHA-256 of p.
func Sum(p []byte) (sum [size]byte) {
	d := spare
	if spare = nil; d == nil {
		d = new(Digest)
	}
	d.Reset()
	block(d, p[:len(p)&^(chunk-1)])
	last := d.x[:]
	used := copy(last, p[len(p)&^(chunk-1):])
	last[used] = 0x80
	clear(last[used+1:])
	if used >= chunk-8 {
		block(d, last)
		clear(last)
	}
	for i, n := chunk-1, len(p)*8; n > 0; i, n = i-1, n>>8 {
		last[i] = byte(n)
	}
	block(d, last)
	for i := range size {
		sum[i] = byte(d.h[i>>2] >> (24 - i&3*8))
	}
	spare = d
	return sum
}
