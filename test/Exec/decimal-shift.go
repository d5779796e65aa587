// Conversions that multiply a long decimal by powers of two.
package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

func main() {
	fmt.Printf("%.0f\n%.30e %v\n", math.MaxFloat64, 0x1.8p900, float32(3e38))
	half := "1.000000059604644775390625" // between two float32s
	for _, text := range []string{half, half + strings.Repeat("0", 770) + "1", half + strings.Repeat("0", 900) + "1",
		"0." + strings.Repeat("9", 850) + "e-38", "1.4e-45", "7.006492321624085e-46"} {
		f, err := strconv.ParseFloat(text, 32)
		fmt.Println(math.Float32bits(float32(f)), err)
	}
}
