// A slice of bytes may be longer than an int32 can count.
package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

func main() {
	const far = 1<<31 + 5
	b := make([]byte, far+3, far+100)
	b[far] = 7
	n := len(b)
	fmt.Println(n, cap(b), n>>1, n/2, n%7, n&(n-3), n|cap(b), n^cap(b), int32(n), n<<1, -n, b[n-3])

	tail := b[far-2:]
	fmt.Println(tail, len(tail), cap(tail), bytes.IndexByte(tail, 7), bytes.LastIndexByte(b, 7))
	b = append(b, "xyz"...)
	b = append(b, 1)
	binary.BigEndian.PutUint16(b[far+1:], 0x102)
	copy(b[1:], b[far:])
	p := &b[far+1]
	*p += 8
	fmt.Println(b[:9], string(b[n:n+3]), *(*[2]byte)(b[far:]), len(b[:far:far]), bytes.HasSuffix(b, []byte("z\x01")))
	for i := n - 4; i < len(b); i++ {
		fmt.Print(i, ":", b[i], " ")
	}

	defer func() { fmt.Println(recover()) }()
	fmt.Println(b[len(b)])
}
