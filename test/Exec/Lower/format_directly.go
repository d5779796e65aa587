// Calls of fmt that become concatenation print what fmt prints.
package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
)

type plain int
type stringer int

func (stringer) String() string { return "stringer" }

func integers[T ~int | ~int8 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint32 | ~uint64 | ~uintptr](values ...T) {
	for _, n := range values {
		fmt.Printf("%v %d %x %o %b|%5d|%-5d|%05d|%02x|%c|%3c|\n", n, n, n, n, n, n, n, n, n, n, n)
	}
}

func floats[T ~float32 | ~float64](values ...T) {
	for _, f := range values {
		fmt.Printf("%v %g %G %e %E %f %.f %.3v %.2f|%9.1f|%-9.3g|%09.2f|\n", f, f, f, f, f, f, f, f, f, f, f, f)
	}
}

func bump(n *int) int { *n++; return *n }

func main() {
	integers(1, -42, 0x1F600, math.MinInt, math.MaxInt, 1<<32+65)
	integers[int8](-128, 97)
	integers[uint32](0xD800, math.MaxUint32)
	integers[int64](math.MinInt64)
	integers[uint](math.MaxUint)
	integers[uintptr](200)
	integers[plain](65)
	integers[stringer](66)
	floats(0, math.Copysign(0, -1), -1.25, 123456789, 1e21, 1e-7, math.Inf(1), math.Inf(-1), math.NaN())
	floats[float32](0.1, 16777216)
	for _, s := range []string{"", "é世", "\xff\n", "longer than its field"} {
		fmt.Printf("%s|%v|%q|%4s|%-4s|%8q|%04s|%.1s\n", s, s, s, s, s, s, s, s)
		fmt.Printf("%4s|%-4s|%8q|\n", s, s, s)
	}
	fmt.Printf("100%% %t %6v\n", true, false)
	fmt.Print("a", 1, 2, "b", "c", 1.5, true, 'x', "\n")
	fmt.Println()
	fmt.Println("a", 1, nil, plain(2), stringer(3))
	for _, text := range []string{fmt.Sprint(), fmt.Sprintf(""), fmt.Sprintln(1, "a"), fmt.Sprintf("%d %d", 1), fmt.Sprintf("%d", 1, 2), fmt.Sprintf("%d%", 1), fmt.Sprintf("%s", 1), fmt.Sprintf("%5%")} {
		fmt.Printf("%q\n", text)
	}

	n := 1
	fmt.Println(n, bump(&n), n)
	fmt.Println(fmt.Sprint(n), bump(&n))
	err := fmt.Errorf("code %d", n)
	fmt.Printf("%T %v %v\n", err, err, errors.Unwrap(err))
	var b strings.Builder
	fmt.Println(fmt.Fprintf(&b, "%s=%d", "é", n))
	fmt.Println(fmt.Println(b.String()))

	os.Stdout.Close()
	fmt.Println("lost")
	_, err = fmt.Print("lost")
	println(err.Error())
}
