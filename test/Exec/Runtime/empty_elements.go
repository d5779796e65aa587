// Slices of elements of size zero may be as long as an int allows.
package main

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

type mark struct{ _ [0]int }

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	most := math.MaxInt
	s := make([]mark, most-2, most)
	s = append(s, mark{})
	fmt.Println(len(s), cap(s), s[most-2], len(s[1<<40:]), cap(s[5:1<<33:1<<62]))
	s[1<<60] = s[1<<35]
	fmt.Println(copy(s, s[7:]), len(append(s, mark{})), len(slices.Repeat(s[:1<<31], 3)))
	try(func() { _ = append(s, mark{}, mark{}) })
	try(func() { _ = append(s, s...) })
	try(func() { _ = s[most-1] })
	try(func() { _ = s[most:] })
	try(func() { _ = make([]mark, most, most-1) })

	var none [][0]byte
	fmt.Println(none[:0] == nil, append(none, none...) == nil, append(none, [0]byte{}, [0]byte{}))
	var three [3]mark
	tail := append(three[1:2], mark{})
	for i, m := range tail {
		fmt.Println(i, m, len(tail), cap(tail), *(*[2]mark)(tail))
	}
	v := reflect.Append(reflect.ValueOf(tail), reflect.ValueOf(mark{}))
	fmt.Println(v.Len(), v.Slice(1, 3), reflect.DeepEqual(v.Interface(), three[:]))
}
