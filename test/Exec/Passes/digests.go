// The library's hashes and ciphers, whose inner loops split-longs rewrites.
package main

import (
	"crypto/ed25519"
	"crypto/md5"
	"crypto/sha3"
	"crypto/sha512"
	"fmt"
	"hash/crc64"
	"hash/fnv"
	"math/rand/v2"
)

func main() {
	data := make([]byte, 1000)
	source := rand.New(rand.NewPCG(1, 2))
	for i := range data {
		data[i] = byte(source.IntN(251))
	}
	small := fnv.New128a()
	small.Write(data)
	fmt.Printf("%x\n%x\n%x\n", md5.Sum(data), sha512.Sum512_256(data), sha3.Sum256(data))
	fmt.Printf("%x %x\n", crc64.Checksum(data, crc64.MakeTable(crc64.ISO)), small.Sum(nil))
	fmt.Printf("%x\n", ed25519.Sign(ed25519.NewKeyFromSeed(data[:32]), data))
}
