// RUN: goscript check -verify %s
// Messages spell these types as Go's do: as the program wrote them.

package p

func index(s string) {
	var _ int = s[0] // expected-error {{of type 'byte'}}
}

func sized(n int32, b []uint8) {
	var _ string = n // expected-error {{of type 'int32'}}
	var _ string = b // expected-error {{of type '[]uint8'}}
}

func text(r rune, m map[rune][]byte) {
	var count uint32
	count = r        // expected-error {{of type 'rune'}}
	var _ string = m // expected-error {{of type 'map[rune][]byte'}}
	_ = count
}

func literal(n int32) {
	c := 'x'
	var _ int = c // expected-error {{of type 'rune'}}
}
