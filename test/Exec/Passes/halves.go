// 64-bit arithmetic in loops, which split-longs rewrites, on the edges of each half.
package main

import (
	"fmt"
	"math"
	"math/bits"
)

var edges = []uint64{
	0, 1, 2, 3, 31, 32, 33, 63, 64, 65, 1000003, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 32, 1<<32 + 1,
	1<<37 - 1, 1 << 37, 1<<53 - 1, 1 << 53, 1<<53 + 1, 1<<63 - 1, 1 << 63, 1<<63 + 1, 0x9e3779b97f4a7c15,
	math.MaxUint64, math.MaxUint64 - 1, math.MaxUint64 - 1<<31, math.MaxUint64 - 1<<32 + 1,
	math.MaxUint64 - 1<<53 + 1, math.MaxUint64 - 1<<53 + 2, 0xffffffff0000, 0x12345678,
}

var digest uint64

func mix(v uint64) { digest = (digest^v^v>>29)*0xbf58476d1ce4e5b9 + 1 }

func flag(b bool) {
	if b {
		mix(1)
	} else {
		mix(2)
	}
}

func report(name string) {
	fmt.Printf("%s %016x\n", name, digest)
	digest = 0
}

func operators[T int64 | uint64]() {
	for _, x := range edges {
		for _, y := range edges {
			a, b := T(x)+0, T(y)^0
			mix(uint64(a + b))
			mix(uint64(a - b))
			mix(uint64(a*b + -a + ^b))
			mix(uint64(a&b | a&^b<<1 ^ b))
			mix(uint64(a<<y + a>>y + a<<uint8(y) + a>>uint(y)))
			flag(a < b)
			flag(a <= b)
			flag(a > b)
			flag(a >= b)
			flag(a == b)
			flag(a != b)
			if b != 0 {
				mix(uint64(a / b))
				mix(uint64(a % b))
			}
		}
	}
	report("operators")
	for _, x := range edges {
		a := T(x) * 1
		mix(uint64(a<<1 ^ a<<31 + a<<32 ^ a<<33 + a<<63 ^ a<<64))
		mix(uint64(a>>1 ^ a>>31 + a>>32 ^ a>>33 + a>>63 ^ a>>64))
		mix(uint64(a/1 + a/8 + a/(1<<40) + a%8 + a%(1<<40) + a%1000003 + a/1000003 + a%(1<<32-1)))
		mix(uint64(a&0xffffffff + a*(1<<32) + 7 - a + a&^0xff + (a | 1<<32)))
		mix(uint64(int8(a)) + uint64(uint8(a)) + uint64(int16(a)) + uint64(int32(a)) + uint64(uint32(a)))
		mix(uint64(int(a)) + uint64(uint(a)>>1) + uint64(int(a)/3) + math.Float64bits(float64(a+1)))
		flag(a < 1<<31)
		flag(a > 1<<32)
	}
	report("constants")
}

func wide() {
	for _, x := range edges {
		for _, y := range edges {
			hi, lo := bits.Mul64(x, y)
			sum, carry := bits.Add64(hi, lo, y&1)
			_, borrow := bits.Sub64(x, y, 1)
			diff, under := bits.Sub64(hi, y, x&1)
			same, over := bits.Add64(x, y, 0)
			mix(diff + under + same ^ over<<7 + bits.RotateLeft64(x, 32) ^ bits.RotateLeft64(y, -7) + bits.RotateLeft64(x+y, 45))
			mix(hi ^ lo + sum*3 + carry + borrow<<1 + bits.RotateLeft64(x, int(y)) + uint64(bits.Len64(x+y)))
		}
	}
	report("bits")
}

type source struct {
	name        string
	state, step uint64
}

func (s *source) next() uint64 {
	s.state += s.step
	s.state ^= s.state >> 33
	return s.state * 0xff51afd7ed558ccd
}

func (s *source) self() *source {
	s.step += 2
	return s
}

type shown struct{ Sum int64 }

func fields() {
	s := &source{"s", 1, 1 << 40}
	sources := map[source]int{}
	var visible shown
	for i := range 100 {
		mix(s.next() - s.next()*s.next())
		s.self().state ^= s.next() << 3
		saved := *s
		flag(saved == source{"s", s.state + uint64(i&1), s.step})
		sources[source{state: saved.state % 7}]++
		visible.Sum = visible.Sum*31 + int64(s.state>>8) - int64(i)
	}
	fmt.Println(s.name, s.state, len(sources), visible)
	report("fields")
}

func control() {
	calls := ""
	note := func(name string, v uint64) uint64 { calls += name; return v }
	x, y := uint64(1<<62), uint64(3)
	for n := 0; x*y+1 > uint64(n)<<40 && n < 50; n++ {
		x, y = y*5+x>>32, x<<32|x>>32
		if n%2 == 0 || note("a", x*3)+note("b", y) > x*y {
			continue
		}
		switch x*7 + 1 {
		case 1:
			mix(0)
		default:
			mix(max(x+1, y*3) + x)
		}
	}
	fmt.Println(x, y, calls)
	report("control")
}

func panics(divisor int64, count int) (sum int64) {
	defer func() { fmt.Println(recover(), sum) }()
	for i := int64(0); i < 3; i++ {
		sum += i*i + 1<<40
		sum += (sum*3+1)/divisor + (sum+i)<<count
	}
	return sum
}

func main() {
	operators[int64]()
	operators[uint64]()
	wide()
	fields()
	control()
	panics(0, 1)
	panics(-3, -1)
	panics(-3, 2)
}
