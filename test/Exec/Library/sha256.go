// SHA-256 and SHA-224 around the ends of blocks. The VM has its own block function.
package main

import (
	"crypto/sha256"
	"fmt"
)

func main() {
	running := sha256.New()
	var data []byte
	for i := range 200 {
		data = append(data, byte(i*37))
		short := sha256.Sum224(data)
		running.Write(short[:])
		running.Write(data)
	}
	fmt.Printf("%x\n%x\n", sha256.Sum256(nil), running.Sum(nil))
}
