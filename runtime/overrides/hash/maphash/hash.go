// The hash function, in 32-bit halves and without reflection.

//goscript:replace-file maphash_purego.go

package maphash

import (
	"internal/byteorder"
	"internal/goscript"
	"math/bits"
)

const purego = true

func randUint64() uint64 { return goscript.Random64() }

func rthash(buf []byte, seed uint64) uint64      { return hashBytes(buf, seed) }
func rthashString(s string, state uint64) uint64 { return hashBytes(s, state) }

func hashBytes[T string | []byte](data T, seed uint64) uint64 {
	if len(data) == 0 {
		return seed
	}
	low, high := uint32(seed), uint32(seed>>32)
	low, high = stir(low^uint32(len(data)), high)
	for i := 0; i < len(data); i += 4 {
		var word uint32
		for j := range min(4, len(data)-i) {
			word |= uint32(data[i+j]) << (8 * uint32(j))
		}
		low, high = stir(stir(low^word, high))
	}
	low, high = stir(low, high)
	return uint64(high)<<32 | uint64(low)
}

// stir is a bijection that spreads each bit over both halves.
func stir(low, high uint32) (uint32, uint32) {
	high += bits.RotateLeft32((low^low>>15)*0x85ebca6b, 13)
	low += bits.RotateLeft32((high^high>>16)*0xc2b2ae35, 17)
	return low, high
}

// Comparable returns a hash that is the same for values that are equal.
func Comparable[T comparable](seed Seed, v T) uint64 {
	var h Hash
	h.SetSeed(seed)
	WriteComparable(&h, v)
	return h.Sum64()
}

// WriteComparable adds x to what h has hashed.
func WriteComparable[T comparable](h *Hash, x T) {
	var digest [4]byte
	byteorder.LEPutUint32(digest[:], goscript.Hash(x))
	h.Write(digest[:])
}
