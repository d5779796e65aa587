// SHA-512's compression, with its tables as halves that engines read directly.

package sha512

import "math/bits"

// A table has the high and then the low half of each word.
type table [160]int32

func (t *table) at(i int) uint64 { return uint64(t[2*i])<<32 | uint64(uint32(t[2*i+1])) }

func (t *table) set(i int, word uint64) { t[2*i], t[2*i+1] = int32(word>>32), int32(word) }

var constants = func() (t table) {
	for i, k := range _K {
		t.set(i, k)
	}
	return t
}()

func block(dig *Digest, p []byte) {
	var w table
	for at := 0; at+chunk <= len(p); at += chunk {
		for i := range 32 {
			j := at + 4*i
			w[i] = int32(p[j])<<24 | int32(p[j+1])<<16 | int32(p[j+2])<<8 | int32(p[j+3])
		}
		extend(&w)
		compress(&dig.h, &w)
	}
}

func extend(w *table) {
	for i := 16; i < 80; i++ {
		x, y := w.at(i-15), w.at(i-2)
		w.set(i, w.at(i-16)+w.at(i-7)+
			(bits.RotateLeft64(x, -1)^bits.RotateLeft64(x, -8)^x>>7)+
			(bits.RotateLeft64(y, -19)^bits.RotateLeft64(y, -61)^y>>6))
	}
}

func compress(state *[8]uint64, w *table) {
	a, b, c, d, e, f, g, h := state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]
	for i := range 80 {
		mixed := h + constants.at(i) + w.at(i) + (g ^ e&(f^g)) +
			(bits.RotateLeft64(e, -14) ^ bits.RotateLeft64(e, -18) ^ bits.RotateLeft64(e, -41))
		top := mixed + (a&b | c&(a|b)) +
			(bits.RotateLeft64(a, -28) ^ bits.RotateLeft64(a, -34) ^ bits.RotateLeft64(a, -39))
		h, g, f, e = g, f, e, d+mixed
		d, c, b, a = c, b, a, top
	}
	state[0] += a
	state[1] += b
	state[2] += c
	state[3] += d
	state[4] += e
	state[5] += f
	state[6] += g
	state[7] += h
}
