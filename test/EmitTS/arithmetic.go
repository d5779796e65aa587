// RUN: rm -rf %t && goscript compile %s --output %t
// RUN: FileCheck %s --match-full-lines --input-file %t/@goscript/main/arithmetic.gs.ts

package main

// A chain wraps once.
// CHECK: return (a + b - c) | 0

func chain(a, b, c int32) int32 { return a + b - c }

// CHECK: return (x ^ (x << 13)) >>> 0

func xorshift(x uint32) uint32 { return x ^ x<<13 }

// CHECK: return (Math.imul(a, b) + 1) & 0xff

func bytes(a, b uint8) uint8 { return a*b + 1 }

// CHECK: return BigInt.asUintN(64, h * 0x100000001b3n + $.toUint64(b))

func fnv(h uint64, b byte) uint64 { return h*0x100000001b3 + uint64(b) }

// CHECK: return $.addInt($.mulInt(a, b), $.wide(9007199254740993n))

func words(a, b int) int { return a*b + 9007199254740993 }

// A remainder must not be negative zero, unless it is only compared.
// CHECK: return [(a % 3) | 0, a % 2 === 0]

func remainders(a int32) (int32, bool) { return a % 3, a%2 == 0 }

// CHECK: return Math.fround(Math.fround(a * b) - -(-a))

func floats(a, b float32) float32 { return a*b - - -a }

var keep = []any{chain, xorshift, bytes, fnv, words, remainders, floats}

func main() { println(len(keep)) }
