// Every integer operator and conversion, at the edges of each width, with
// operands that are variables, constants, and results of other operators.
package main

import "math"

type integer interface {
	int8 | int16 | int32 | int64 | int | uint8 | uint16 | uint32 | uint64 | uint | uintptr
}

var edges = []uint64{
	0, 1, 2, 3, 7, 31, 32, 33, 63, 64, 127, 128, 255, 256, 1<<15 - 1, 1 << 15, 1<<16 + 1, 1<<31 - 1, 1 << 31,
	1<<32 - 1, 1 << 32, 1<<53 - 1, 1<<53 + 1, 1<<63 - 1, 1 << 63, 0x9e3779b97f4a7c15,
}

var digest uint64

// note also sees a negative zero, which shows only as a float.
func note[T integer](values ...T) {
	for _, v := range values {
		digest = (digest ^ uint64(v) ^ math.Float64bits(float64(v))) * 0x100000001b3
		digest ^= digest >> 29
	}
}

func truth(values ...bool) {
	for _, v := range values {
		if v {
			note(1)
		}
		note(0)
	}
}

func unary[T integer](a T) {
	note(-a, ^a, - -a, -a>>1, ^a/3, a*3, a*0, a/7, a%7, a%2, a&0x7f, a&^5, a|1, a^9, a+1-3)
	note(a<<1, a<<7>>7, a<<31, a<<32, a<<64, a>>1, a>>31, a>>32, a>>63, a>>70)
	note(int8(a), int8(a+1))
	note(int16(a), int16(a*a))
	note(int32(a), int32(a-1), int32(int8(a)), int32(uint16(a)))
	note(int64(a), int64(a+1), int64(uint32(a)))
	note(int(a), int(-a), int(int16(a))*int(int8(a)), -int(int8(a)), int(int32(a))%4, int(int32(a))/8)
	note(int(int32(a))*int(int16(a)), int(int32(a))<<10>>3, int(uint32(a))&0xff, int(uint32(a))*3%5, -int(uint32(a))/5)
	note(uint8(a), uint8(a<<1))
	note(uint16(a), uint16(^a), uint16(uint8(a)+200))
	note(uint32(a), uint32(a+1), uint32(int8(a)))
	note(uint64(a), uint64(a-1), uint64(int32(a)))
	note(uint(a), uint(a-1), uint(int8(a)), uint(uint8(a))-1)
	note(math.Float32bits(float32(a)))
	truth(a%2 == 0, a%3 < 1, a+1 > a, -a == a)
}

func binary[T integer](a, b T) {
	note(a+b, a-b, a*b, a&b, a|b, a^b, a&^b, min(a, b), max(a, b))
	note(a*b+a-b, (a+b)>>1, (a-b)*(a+b), a^b<<3, ^a&-b, (a+b)/3, a<<(b&7), a>>(b&31), a<<(b&63))
	note(a<<uint8(b), a>>uint8(b), a<<uint64(b), a>>uint(b))
	truth(a == b, a < b, a+b >= b, a*b != a^b)
	if b != 0 {
		note(a/b, a%b, -a/b, (a+1)%b)
	}
	c := a
	c += b
	c *= b
	c ^= a
	c >>= 1
	c |= b
	c -= a
	c &= b
	c++
	note(c)
}

func check[T integer](name string) {
	digest = 0
	var values []T
	for _, e := range edges {
		values = append(values, T(e), -T(e))
	}
	for _, a := range values {
		unary(a)
	}
	print(name, " ", digest, " ")
	for _, a := range values {
		for _, b := range values {
			binary(a, b)
		}
	}
	println(digest)
}

func main() {
	check[int8]("int8")
	check[int16]("int16")
	check[int32]("int32")
	check[int64]("int64")
	check[int]("int")
	check[uint8]("uint8")
	check[uint16]("uint16")
	check[uint32]("uint32")
	check[uint64]("uint64")
	check[uint]("uint")
	check[uintptr]("uintptr")
}
