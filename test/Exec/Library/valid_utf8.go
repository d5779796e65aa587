// Valid and ValidString agree with Go on every short run of the bytes that lie at an edge.
package main

import (
	"fmt"
	"unicode/utf8"
)

var edges = []byte{0, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xEC, 0xED, 0xEE, 0xEF, 0xF0, 0xF1, 0xF3, 0xF4, 0xF5, 0xFF}

var valid, differing int
var digest uint32

func extend(text []byte) {
	digest *= 31
	if utf8.Valid(text) {
		valid++
		digest++
	}
	if utf8.Valid(text) != utf8.ValidString(string(text)) {
		differing++
	}
	if len(text) < 4 {
		for _, c := range edges {
			extend(append(text, c))
		}
	}
}

func main() {
	extend(make([]byte, 0, 4))
	fmt.Println(valid, differing, digest)
}
