// Searches and comparisons agree on both sides of the length at which the host takes over.
package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"strings"
)

func main() {
	for _, n := range []int{1, 33, 128, 129, 130, 2000} {
		whole := bytes.Repeat([]byte{'a'}, n+2)
		whole[0], whole[n+1] = 'z', 'z'
		a := whole[1 : n+1]
		b := bytes.Clone(a)
		fmt.Print(n, bytes.Equal(a, b), bytes.Compare(a, b), bytes.Compare(a[:n-1], b), bytes.IndexByte(a, 'z'), " ")
		b[n-1] = 0xff
		fmt.Println(bytes.Equal(a, b), bytes.Compare(a, b), bytes.Compare(b, a), bytes.IndexByte(b, 0xff))
	}
	words := strings.Fields("a b c d e f g h é j k")
	fmt.Printf("%q %q %q\n", strings.Join(words[1:], "\xff"), strings.Join(words[:2], ", "), strings.Join(nil, "-"))
	for _, text := range []string{"Zm9v\r\nYmFy", "Zm9vYg==", "Zm9vY!Fy", "Zm9vYg==Zm9v", "Zm9"} {
		data, err := base64.StdEncoding.DecodeString(text)
		fmt.Printf("%q %v\n", data, err)
	}
}
