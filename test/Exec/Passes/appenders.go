// Functions that give back their slice parameter leave the caller's other slices alone.
package main

import "fmt"

func appendTwice(b []byte, c byte) []byte { return append(append(b, c), c) }

func appendLength(b []byte) []byte { return append(append(b, '#'), '0'+byte(len(b))) }

func appendSelf(b, other []byte) []byte {
	b = append(b, '<')
	return append(b, other...)
}

func trim(b []byte) []byte {
	if len(b) > 6 {
		return nil
	}
	for len(b) > 3 {
		b = b[1:]
	}
	return b
}

var kept [][]byte

func appendKept(b []byte) []byte {
	b = appendTwice(b, 'k')
	kept = append(kept, b)
	return appendTwice(b, 'l')
}

func appendFailing(b []byte, fail bool) []byte {
	b = append(b, 'f')
	if fail {
		panic("failed")
	}
	return b
}

func recovered() (b []byte) {
	defer func() { recover() }()
	for i := range 3 {
		b = appendFailing(append(b, 'r'), i == 2)
	}
	return b
}

type holder struct{ text []byte }

func (h *holder) fill() {
	defer func() { recover() }()
	for i := range 3 {
		h.text = appendFailing(h.text, i == 2)
	}
}

func main() {
	for round := range 2 {
		b := make([]byte, 0, 64)
		for range 2 {
			before := b
			longer := appendTwice(b, 'a')
			b = appendLength(appendTwice(b, 'b'))
			b = appendSelf(b, b)
			b = append(appendKept(b), '0'+byte(len(b)%10))
			short := trim(b[:5])
			fmt.Printf("%d %s|%s|%s|%s|%s\n", round, before, longer, b, short, trim(b))
		}
		var h holder
		h.fill()
		fmt.Printf("%s %s %s\n", kept, recovered(), h.text)
	}
}
