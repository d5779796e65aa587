// Package kit has one export of each kind.
package kit

import (
	"encoding/json"
	"fmt"
	"math"
	"sort"
	"strings"
	"time"
)

const (
	// Version is a string.
	Version = "1.0 é"
	Huge    = math.MaxUint64
	Wide    = math.MaxInt64
	Timeout = 1500 * time.Millisecond
)

type Level int

const (
	Low Level = iota
	High
)

func (l Level) String() string { return [...]string{"low", "high"}[l] }

var (
	Prefix  = strings.ToUpper("hello")
	Counter int
)

// Greet repeats a greeting.
func Greet(name string, times int) string {
	Counter++
	return strings.Repeat(Prefix+" "+name+";", times)
}

func ByteLen(s string) int                         { return len(s) }
func Narrow(b uint8, f float32) float64            { return float64(b) + float64(f) }
func Square(n int) int                             { return n * n }
func Next(n uint64) uint64                         { return n + 1 }
func DivMod(a, b int) (int, int)                   { return a / b, a % b }
func Join(sep string, parts ...string) string      { return strings.Join(parts, sep) }
func SortInts(xs []int)                            { sort.Ints(xs) }
func Flags(n int) []bool                           { return []bool{n&1 != 0, n&2 != 0} }
func None() ([]int, map[string]int)                { return nil, nil }
func Digest(b [2]byte) [2]byte                     { return [2]byte{b[1], b[0]} }
func Bump(p *int) *int                             { *p++; return p }
func Later(t time.Time, d time.Duration) time.Time { return t.Add(d) }
func Map(c complex128) complex128                  { return c * c }
func TurnFirst(s []complex128)                     { s[0] *= 1i }

func Invert(b []byte) []byte {
	for i := range b {
		b[i] = ^b[i]
	}
	return b[:1]
}

func Tally(counts map[string]int, word string) map[string]int {
	counts[word]++
	delete(counts, "old")
	return map[string]int{"size": len(counts)}
}

func Show(v any) string { return fmt.Sprintf("%T %v", v, v) }

func Decode(text string) (v any, err error) {
	err = json.Unmarshal([]byte(text), &v)
	return
}
