// Long arithmetic, on words that have their top bit set.
package main

import (
	"bytes"
	"crypto/sha512"
	"fmt"
	"math/big"
)

func main() {
	sum := sha512.Sum512([]byte("seed"))
	x := new(big.Int).SetBytes(append(bytes.Repeat([]byte{0x9f, 0xf1, 0x35}, 40), sum[:]...))
	y := new(big.Int).SetBytes(sum[:40])
	fmt.Printf("%d %x\n", x.BitLen(), y.Bits())

	q, r := new(big.Int).QuoRem(x, y, new(big.Int))
	back := new(big.Int).Mul(q, y)
	fmt.Println(back.Add(back, r).Cmp(x), r)
	fmt.Println(new(big.Int).Exp(x, y, y.SetBit(y, 0, 1)))
	fmt.Println(x.Sub(y, x.Mul(x, x)).Mod(x, big.NewInt(1e18+9)))
}
