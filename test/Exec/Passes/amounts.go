// 64-bit integers that narrow-longs keeps as numbers, at the edges of that form.
package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"time"
)

type Cents int64

func (c Cents) String() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }
func (c Cents) twice() Cents   { return c + c }

type Account struct {
	Balance Cents
	Serial  uint64 `json:"serial"`
	Wait    time.Duration
	hidden  int64
}

// The compiler cannot see how large this is.
var edge = func(bits, offset int) int { return 1<<bits + offset }

func signed(a, b int64) (sum, product int64) {
	fmt.Print(a-b, -a, min(a, b), a < b, a == b, a>>3, a<<7, a&1023, int32(a), " ")
	if b != 0 {
		fmt.Print(a/b, a%b, 1/float64(a/b), 1/float64(a%b), 1/float64(a*b), " ")
	}
	return a + b, a * b
}

func unsigned(a, b uint64) uint64 {
	fmt.Print(a+b, a-b, a*b, max(a, b), a < b, int64(a), float64(a), float32(a), " ")
	if b != 0 {
		fmt.Print(a/b, a%b, " ")
	}
	return a / 3
}

func operators() {
	var values []int
	for _, bits := range []int{0, 31, 53, 63} {
		values = append(values, edge(bits, -1), edge(bits, 0), -edge(bits, 0))
	}
	values = append(values, edge(53, 1), -edge(53, -1))
	for i, a := range values {
		for _, b := range values[i%3:][:9] {
			sum, product := signed(int64(a), int64(b))
			fmt.Println(sum, product, unsigned(uint64(a), uint64(b)))
		}
	}
}

func (a *Account) post(amount Cents) {
	a.Balance += amount.twice()
	a.Serial -= uint64(amount)
	a.Wait += time.Duration(amount)
	a.hidden++
}

func reflection() {
	a := &Account{}
	seen := map[Account]int{}
	boxed := map[any]int{}
	for _, bits := range []int{3, 31, 52, 62} {
		a.post(Cents(edge(bits, 1)))
		text, _ := json.Marshal(a)
		var b Account
		json.Unmarshal(text, &b)
		fmt.Printf("%v %+v %s %v\n", a, b, text, reflect.DeepEqual(*a, b))
		b.hidden = a.hidden
		seen[*a]++
		boxed[*a]++
		fmt.Println(b == *a, reflect.DeepEqual(*a, b), seen[b], boxed[b])
	}

	v := reflect.ValueOf(a).Elem()
	balance := v.Field(0).Addr().Interface().(*Cents)
	for _, n := range []int64{7, math.MinInt64, 1<<53 - 1} {
		*balance = Cents(n)
		v.Field(1).SetUint(uint64(n))
		a.post(1)
		fmt.Println(*balance, v.Field(1).Uint(), v.Field(3).Int(), v.Field(2).Interface())
	}
	fmt.Println(v.Field(0).Addr().Interface() == any(balance), v.Field(1).UnsafeAddr()-v.Field(0).UnsafeAddr())
	fmt.Println(v.Type().Field(0).Type, v.Type().Field(1).Type.Kind(), v.Type().Size())
}

type meters struct{ N int64 }
type feet struct{ N int64 }

func lookalikes() {
	var m meters
	for i := range 5 {
		m.N += int64(i)
	}
	fmt.Println(reflect.ValueOf(m).Convert(reflect.TypeFor[feet]()).Interface().(feet).N + 1)
}

func captured() (total int64) {
	add := func(n int) { total += int64(n) }
	defer func() {
		fmt.Println(recover())
		total++
	}()
	for _, x := range []float64{-0.5, 3e9, -1e15, 1e18} {
		add(edge(52, 0))
		total += int64(x)
		fmt.Println(total, 1/float64(int64(x)))
	}
	return total / (total - total)
}

type Book struct {
	byID   map[int64]Cents
	nested []map[string]map[uint64]uint64
}

type Named map[int64]int

func (b *Book) each(visit func(map[int64]Cents) (int64, bool)) { fmt.Println(visit(b.byID)) }

func tables() {
	b := &Book{map[int64]Cents{-1: 5}, []map[string]map[uint64]uint64{{"a": {}}}}
	printed, named, deferred := map[string]int64{}, Named{}, map[int64]bool{}
	inner := &b.nested[0]
	for _, bits := range []int{0, 31, 32, 53, 53, 62, 63, 0} {
		id := int64(edge(bits, 0))
		b.byID[id] += Cents(id - 1)
		b.byID[-id+1]--
		(*inner)["a"][uint64(id)] -= 3
		printed["a"] += id
		map[int64]int(named)[id]++
		deferred[id] = true
		defer delete(deferred, id)
		if amount, ok := b.byID[id+1]; ok || amount != 0 {
			delete(b.byID, id+1)
		}
	}
	var keys int64
	var values uint64
	for id, amount := range b.byID {
		keys ^= id
		values += uint64(amount)
	}
	for id, n := range b.nested[0]["a"] {
		values += id/3 + n
	}
	b.each(func(m map[int64]Cents) (int64, bool) { return int64(m[1<<53]), m[0] == -2 })
	fmt.Println(keys, values, slices.Sorted(maps.Keys(b.byID)), printed, len(named), len(deferred))
}

func main() {
	tables()
	operators()
	reflection()
	lookalikes()
	fmt.Println(captured())
}
