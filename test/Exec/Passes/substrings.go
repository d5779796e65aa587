// Tests of a part of a string, at every position and beyond both ends.
package main

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

func try(f func()) {
	defer func() {
		if r := recover(); r != nil {
			fmt.Print(r)
		}
		fmt.Print("; ")
	}()
	f()
}

func main() {
	const text = "aé€😀\xe2\x82\xed\xa0\x80\ufffd0123456789ab\xf0\x9f"
	s, b, long := text, []byte(text), "0123456789ab"
	for i := -1; i <= len(s)+1; i++ {
		try(func() { fmt.Print(utf8.DecodeRuneInString(s[i:])) })
		try(func() { fmt.Print(utf8.DecodeRune(b[:len(b)-1][i:])) })
		try(func() { fmt.Print(strings.HasPrefix(s[i:], "é"), strings.HasPrefix(s[i:], long)) })
		try(func() { fmt.Print(s[i:i+2] == "é", s[:i] != "a", s[i:i] == "") })
		try(func() { fmt.Print(s[i:i+12] == long, s[i:i+12] == "0123456789aB") })
		try(func() { fmt.Print(string(b[:i]) == "aé", string(b[:i]) != "", string(b[i:]) == s) })
		try(func() { joined := []byte(s[:i] + s[:i]); fmt.Printf("%x %v", joined, joined == nil) })
		fmt.Println()
	}
}
