// The ChaCha8 block function, without a view of 64-bit words as 32-bit ones.

package chacha8rand

// block computes four blocks, and interleaves their words in buf.
func block(seed *[4]uint64, buf *[32]uint64, counter uint32) {
	clear(buf[:])
	for lane := range uint32(4) {
		input := [16]uint32{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, 12: counter + lane}
		for i, word := range seed {
			input[4+2*i], input[5+2*i] = uint32(word), uint32(word>>32)
		}
		x := input
		for round := range 8 {
			// Even rounds mix the columns, and odd ones the diagonals.
			slant := round & 1
			for a := range 4 {
				b, c, d := 4+(a+slant)&3, 8+(a+2*slant)&3, 12+(a+3*slant)&3
				x[a], x[b], x[c], x[d] = qr(x[a], x[b], x[c], x[d])
			}
		}
		for i, word := range x {
			if 4 <= i && i < 12 {
				word += input[i]
			}
			buf[2*i+int(lane>>1)] |= uint64(word) << (lane & 1 * 32)
		}
	}
}
