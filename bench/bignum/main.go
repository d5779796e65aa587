// Bignum computes digits of pi, factorials and modular powers with math/big.
package main

import (
	"fmt"
	"hash/crc32"
	"math/big"

	"bench/internal/work"
)

// arctan returns unit * arctan(1/x).
func arctan(x int64, unit *big.Int) *big.Int {
	power := new(big.Int).Div(unit, big.NewInt(x))
	sum, term, square := new(big.Int).Set(power), new(big.Int), big.NewInt(-x*x)
	for n := int64(3); power.Sign() != 0; n += 2 {
		power.Quo(power, square)
		sum.Add(sum, term.Quo(power, big.NewInt(n)))
	}
	return sum
}

func pi(digits int64) *big.Int {
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil)
	result := arctan(5, unit)
	result.Lsh(result, 2).Sub(result, arctan(239, unit))
	return result.Lsh(result, 2)
}

func main() {
	var sum uint32
	modulus := new(big.Int).Lsh(big.NewInt(1), 521)
	modulus.Sub(modulus, big.NewInt(1))
	for round, rounds := int64(0), int64(work.Scaled(20)); round < rounds; round++ {
		digits, factorial := pi(2000+round), new(big.Int).MulRange(1, 2000+round)
		power := new(big.Int).Exp(factorial, digits, modulus)
		for _, n := range []*big.Int{digits, factorial, power} {
			sum = crc32.Update(sum, crc32.IEEETable, []byte(n.String()))
		}
	}
	fmt.Printf("%08x\n", sum)
}
