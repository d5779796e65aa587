// Hashes in an int, complements in a uint, and 64-bit elements as halves.
package main

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
)

var (
	seed  uint32 = 2463534242
	total float64
)

func next() uint32 {
	seed ^= seed << 13
	seed ^= seed >> 17
	seed ^= seed << 5
	total += float64(seed)
	return seed
}

func hashes(text string) {
	h, u := 0, uint(5381)
	for i := range len(text) {
		h = h*31 + int(text[i])
		u = (u<<5 + u) ^ uint(text[i])
		fmt.Print(h%1000, u>>60, uint8(h), h < 0, " ")
	}
	fmt.Println(h, u, float64(u))
}

func elements(words []uint64, signed []int64) {
	defer func() { fmt.Println(recover(), words, signed) }()
	for n := 0; ; n += 13 {
		words[n/64] ^= 1<<(n%64) + words[0]>>(n%70)
		signed[n&1] = signed[n&1]>>(n%70) - signed[1]/8*3 + signed[0]%16 - int64(words[0]%1000003)<<(n%66)
	}
}

func main() {
	hashes("the quick brown fox jumps")
	for _, x := range []uint{0, 12, 1 << 31, 1 << 53, 1 << 63, math.MaxUint} {
		fmt.Println(x&-x, ^x&0xff0, x&uint(-int(x>>3)), -x&^x)
		fmt.Println(int(x>>12)*int(x>>50+3)%1000000007, int64(x)>>(x%7), float64(int64(x)), float64(uint64(x)))
	}
	elements(make([]uint64, 5)[1:], []int64{-1 << 62, -77})

	n := big.NewInt(1)
	for range 40 {
		n.Mul(n, new(big.Int).SetUint64(uint64(next())<<32|uint64(next())))
		n.Add(n, n).Sub(n, big.NewInt(int64(next())))
		var rest big.Int
		n.QuoRem(n, big.NewInt(int64(next()>>(next()%32)+1)), &rest)
		total += float64(rest.Int64())
	}
	fmt.Println(n, total)

	for _, f := range []float64{0.5, 2.5, 0.125, 1.005, -0.001, 1e-4, 999999.5, 1e6, 123456789.987654321, 1e15, 0.285} {
		text := strconv.FormatFloat(f, 'f', -1, 64)
		back, err := strconv.ParseFloat(text, 64)
		fmt.Printf("%.0f %.2f %.7f %v %s %t %v\n", f, f, f, f, text, back == f, err)
	}
	for _, text := range []string{"-0", "1.", ".5", ".", "-", "1.2.3", "1-", "0.1234567890123456", "1_0"} {
		fmt.Println(strconv.ParseFloat(text, 64))
	}
}
