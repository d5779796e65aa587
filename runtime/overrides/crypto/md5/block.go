// MD5's compression as loops. Unrolled, it is too long for engines to inline its reads.

package md5

import (
	"math"
	"math/bits"
)

// sines has the constant of each step, as RFC 1321 defines it.
var sines = func() (table [64]int32) {
	for i := range table {
		table[i] = int32(uint32(math.Abs(math.Sin(float64(i+1))) * (1 << 32)))
	}
	return table
}()

func blockGeneric(dig *digest, p []byte) {
	var words [16]uint32
	for at := 0; at+BlockSize <= len(p); at += BlockSize {
		for i := range words {
			j := at + 4*i
			words[i] = uint32(p[j]) | uint32(p[j+1])<<8 | uint32(p[j+2])<<16 | uint32(p[j+3])<<24
		}
		a, b, c, d := int32(dig.s[0]), int32(dig.s[1]), int32(dig.s[2]), int32(dig.s[3])
		for i := 0; i < 16; i += 4 {
			a = b + int32(bits.RotateLeft32(uint32(a+sines[i]+int32(words[i&15])+(b&c|^b&d)), 7))
			d = a + int32(bits.RotateLeft32(uint32(d+sines[i+1]+int32(words[(i+1)&15])+(a&b|^a&c)), 12))
			c = d + int32(bits.RotateLeft32(uint32(c+sines[i+2]+int32(words[(i+2)&15])+(d&a|^d&b)), 17))
			b = c + int32(bits.RotateLeft32(uint32(b+sines[i+3]+int32(words[(i+3)&15])+(c&d|^c&a)), 22))
		}
		for i := 16; i < 32; i += 4 {
			a = b + int32(bits.RotateLeft32(uint32(a+sines[i]+int32(words[(5*i+1)&15])+(d&b|^d&c)), 5))
			d = a + int32(bits.RotateLeft32(uint32(d+sines[i+1]+int32(words[(5*i+6)&15])+(c&a|^c&b)), 9))
			c = d + int32(bits.RotateLeft32(uint32(c+sines[i+2]+int32(words[(5*i+11)&15])+(b&d|^b&a)), 14))
			b = c + int32(bits.RotateLeft32(uint32(b+sines[i+3]+int32(words[(5*i)&15])+(a&c|^a&d)), 20))
		}
		for i := 32; i < 48; i += 4 {
			a = b + int32(bits.RotateLeft32(uint32(a+sines[i]+int32(words[(3*i+5)&15])+(b^c^d)), 4))
			d = a + int32(bits.RotateLeft32(uint32(d+sines[i+1]+int32(words[(3*i+8)&15])+(a^b^c)), 11))
			c = d + int32(bits.RotateLeft32(uint32(c+sines[i+2]+int32(words[(3*i+11)&15])+(d^a^b)), 16))
			b = c + int32(bits.RotateLeft32(uint32(b+sines[i+3]+int32(words[(3*i+14)&15])+(c^d^a)), 23))
		}
		for i := 48; i < 64; i += 4 {
			a = b + int32(bits.RotateLeft32(uint32(a+sines[i]+int32(words[(7*i)&15])+(c^(b|^d))), 6))
			d = a + int32(bits.RotateLeft32(uint32(d+sines[i+1]+int32(words[(7*i+7)&15])+(b^(a|^c))), 10))
			c = d + int32(bits.RotateLeft32(uint32(c+sines[i+2]+int32(words[(7*i+14)&15])+(a^(d|^b))), 15))
			b = c + int32(bits.RotateLeft32(uint32(b+sines[i+3]+int32(words[(7*i+5)&15])+(d^(c|^a))), 21))
		}
		dig.s[0] += uint32(a)
		dig.s[1] += uint32(b)
		dig.s[2] += uint32(c)
		dig.s[3] += uint32(d)
	}
}
