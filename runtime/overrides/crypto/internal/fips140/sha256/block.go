// SHA-256's compression in int32s, which engines never box, and a hash of a
// whole message that makes no Digest.

package sha256

import "math/bits"

// scratch is the working memory of one hash: 64 words of schedule and then the
// state, and room for the padded end of a message.
type scratch struct {
	words [72]int32
	tail  [2 * chunk]byte
}

// spare is nil while it is in use, which on the virtual machine another goroutine can see.
var spare *scratch

func takeScratch() *scratch {
	s := spare
	if spare = nil; s == nil {
		s = new(scratch)
	}
	return s
}

func block(dig *Digest, p []byte) {
	s := takeScratch()
	for i := range 8 {
		s.words[64+i] = int32(dig.h[i])
	}
	s.compress(p)
	for i := range 8 {
		dig.h[i] = uint32(s.words[64+i])
	}
	spare = s
}

var initial = [8]uint32{init0, init1, init2, init3, init4, init5, init6, init7}

// Sum returns the SHA-256 of p.
func Sum(p []byte) (sum [size]byte) {
	s := takeScratch()
	for i := range 8 {
		s.words[64+i] = int32(initial[i])
	}
	s.compress(p)
	rest := len(p) & (chunk - 1)
	end := (rest + 8 + chunk) &^ (chunk - 1)
	copy(s.tail[:], p[len(p)-rest:])
	s.tail[rest] = 0x80
	clear(s.tail[rest+1 : end])
	for i, n := end-1, len(p)*8; n > 0; i, n = i-1, n>>8 {
		s.tail[i] = byte(n)
	}
	s.compress(s.tail[:end])
	for i := range size {
		sum[i] = byte(s.words[64+i>>2] >> (24 - i&3*8))
	}
	spare = s
	return sum
}

// compress takes in the whole blocks of p.
func (s *scratch) compress(p []byte) {
	for at := 0; at+chunk <= len(p); at += chunk {
		for i := range 16 {
			j := at + 4*i
			s.words[i] = int32(p[j])<<24 | int32(p[j+1])<<16 | int32(p[j+2])<<8 | int32(p[j+3])
		}
		for i := 16; i < 64; i++ {
			x, y := s.words[i-15], s.words[i-2]
			s.words[i] = s.words[i-16] + s.words[i-7] +
				(int32(bits.RotateLeft32(uint32(x), -7)) ^ int32(bits.RotateLeft32(uint32(x), -18)) ^ int32(uint32(x)>>3)) +
				(int32(bits.RotateLeft32(uint32(y), -17)) ^ int32(bits.RotateLeft32(uint32(y), -19)) ^ int32(uint32(y)>>10))
		}
		a, b, c, d := s.words[64], s.words[65], s.words[66], s.words[67]
		e, f, g, h := s.words[68], s.words[69], s.words[70], s.words[71]
		for i, k := range _K[:64] {
			mixed := h + int32(k) + s.words[i] + (g ^ e&(f^g)) +
				(int32(bits.RotateLeft32(uint32(e), -6)) ^ int32(bits.RotateLeft32(uint32(e), -11)) ^ int32(bits.RotateLeft32(uint32(e), -25)))
			top := mixed + (a&b | c&(a|b)) +
				(int32(bits.RotateLeft32(uint32(a), -2)) ^ int32(bits.RotateLeft32(uint32(a), -13)) ^ int32(bits.RotateLeft32(uint32(a), -22)))
			h, g, f, e = g, f, e, d+mixed
			d, c, b, a = c, b, a, top
		}
		s.words[64], s.words[65], s.words[66], s.words[67] = s.words[64]+a, s.words[65]+b, s.words[66]+c, s.words[67]+d
		s.words[68], s.words[69], s.words[70], s.words[71] = s.words[68]+e, s.words[69]+f, s.words[70]+g, s.words[71]+h
	}
}
