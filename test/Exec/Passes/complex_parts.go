// Complex numbers as two floats, and elements that change in place.
package main

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

type Phase complex128

func edges() {
	values := []float64{0, math.Copysign(0, -1), 1.5, math.Inf(1), math.NaN()}
	for i, re := range values {
		for _, im := range values {
			z, w := complex(re, im), complex(values[(i+2)%5], -2)
			sum, product, negative := z+w, z*w, -z
			z -= w
			z *= z
			fmt.Println(sum, product, negative, z, z/w, z == z)
		}
	}
}

func rounding() {
	z, p := complex64(complex(0.1, 1e-3)), Phase(1)
	for range 5 {
		z = z*z + complex(0.3, 1<<24+2) - 1<<24*1i
		p = -p + Phase(z)
		fmt.Println(z, p, real(z), imag(p))
	}
}

func order() {
	s := []complex128{1, 2}
	shared := 1i
	next := func() complex128 { s[0]++; shared *= 2; return s[0] }
	for i := range 2 {
		before := s[0]
		z := next() * (next() - 1i)
		s[i] += before + z
		s[0], s[1] = s[1], s[0]
		fmt.Println(before, z, s, shared)
	}
	defer func() { fmt.Println(recover(), s) }()
	for i := range 3 {
		s[i] = s[i] + s[0]
	}
}

// Each value is taken before its element changes.
func aliases() {
	c := 1 + 1i
	s := []complex128{c, c, 0}
	a := [2]complex128{c}
	b, clone, grown, p := a, slices.Clone(s), append(s, s[0]), &s[0]
	kept := []any{s[0], *p, a, map[complex128]complex128{s[1]: a[0]}, struct{ c complex128 }{s[0]},
		reflect.ValueOf(a).Index(0).Interface(), reflect.ValueOf(s).Index(1).Interface(), [2]complex128(s)}
	*p, s[1], a[0], a[1] = 7, 8, 9, 10
	s[2] = s[0]
	reflect.ValueOf(s).Index(0).SetComplex(c)
	s[0] *= 3
	reflect.Swapper(s)(0, 1)
	var zero complex128
	fmt.Println(c, zero, s, a, b, clone, grown, kept, make([]complex64, 1))

	floats := []float64{1, 2, 3, 4}
	view := unsafe.Slice((*complex128)(unsafe.Pointer(&floats[0])), 2)
	for i := range view {
		view[i] *= 1i
	}
	unsafe.Slice((*float64)(unsafe.Pointer(&s[0])), 4)[3] = 5
	fmt.Println(floats, s)
}

func main() {
	edges()
	rounding()
	order()
	aliases()
}
