// Single bits and halves of 64-bit elements, and other idioms on bits.
package main

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"time"
	"unsafe"
)

func change(s []uint64, i, n int) {
	defer func() { fmt.Printf("%x %v\n", s, recover()) }()
	for range 1 {
		s[i] |= 1 << n
		fmt.Print(s[i]&(1<<n) != 0, s[i]>>n&1 == 0, " ")
		s[1] ^= 1 << uint64(n)
		s[0] &^= 1 << (n / 2)
		s[0] &= ^(1 << (n + 2))
	}
}

type Board[T any] uint64

func (b Board[T]) spread(n int) Board[T] { return b<<9 | b>>n ^ -b<<8 }

var table [3]int64

func made() [20]uint64 { return [20]uint64{1 << 63, 5} }

func elements() {
	var long [20]uint64
	var short [2]uint64
	bytes := make([]byte, 16)
	view := unsafe.Slice((*uint64)(unsafe.Pointer(&bytes[0])), 2)
	b, c := Board[int](3), Board[string](5)
	for i := range 6 {
		b, c = b.spread(i), c.spread(7)
		before := long
		long[i] = long[i/2]*3 + uint64(b) ^ made()[i&1]>>1
		short[i&1] += long[i] << 31
		table[i%3] -= int64(short[0]>>3) + int64(c)
		view[i&1] = view[0]>>5 ^ long[i]
		view[1] |= 1 << (i * 9)
		fmt.Println(before[i], long[i], short, table, bytes)
	}
}

func floats() {
	for _, x := range []float64{0, math.Copysign(0, -1), 0.9, -0.9, 1<<31 + 0.5, 1<<32 - 0.5, 1<<53 + 2, 1<<63 - 1024} {
		fmt.Println(uint64(x)>>1^uint64(x)<<40, int64(-x)>>1^int64(x)<<40, uint64(math.Abs(x)*2)>>3^1)
	}
}

type Seed int64

func (s Seed) String() string { return fmt.Sprint("seed ", int64(s)) }

type Mixer struct {
	On    bool
	State uint64 `json:"state"`
	Seed
	last time.Time
}

// Reflection and append see the fields as Go declares them.
func fields() {
	m := &Mixer{State: 1, Seed: -3}
	var log []Mixer
	for i := range 7 {
		m.State = (m.State ^ m.State>>7 ^ uint64(m.Seed)) * 0x9e3779b97f4a7c15
		m.Seed ^= m.Seed<<13 ^ m.Seed>>i
		m.last = m.last.Add(time.Duration(m.State >> 2))
		log = append(log, *m)
		text, _ := json.Marshal(m)
		var other Mixer
		json.Unmarshal(text, &other)
		other.last = m.last
		fmt.Printf("%#v %s %v %v %d\n", other, text, other == *m, reflect.DeepEqual(m, &other), cap(log))
		v := reflect.ValueOf(m).Elem()
		v.Field(1).SetUint(v.Field(1).Uint() + 1<<63)
		fmt.Println(v.Field(2), v.NumField(), v.Type().Size(), v.Field(3).Field(1).Int())
		for _, n := range []int{7, 1<<31 - 1, 1 << 40, -1} {
			fmt.Print(int(m.State*3%uint64(n)), " ")
		}
	}
}

var edge = func(bits int) uint { return 1 << bits }

func main() {
	s := []uint64{math.MaxUint64, 0, 0}
	for _, n := range []int{0, 31, 32, 63, 64, 1 << 60, -1} {
		change(s, 2, n)
	}
	change(s, 3, 1)
	change(nil, 0, 1)
	elements()
	floats()
	fields()
	for _, bits := range []int{0, 30, 31, 32, 53, 63, 64} {
		u := edge(bits)
		i, three := int(u), 3*u
		n := -i
		fmt.Println(u&-u, three&-three, i&-i, n&-n, three & ^u, n & ^i, (i+i*n)%1000003)
	}
}
