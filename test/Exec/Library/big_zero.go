// A product of zero has the same representation as any other new zero.
package main

import (
	"fmt"
	"math/big"
	"reflect"
)

func main() {
	fmt.Println(reflect.DeepEqual(new(big.Int).Mul(big.NewInt(0), big.NewInt(10)), big.NewInt(0)))
}
