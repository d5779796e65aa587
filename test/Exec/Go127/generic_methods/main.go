// Generic methods: instances, values, expressions, promotion and method sets.
package main

import (
	"fmt"
	"reflect"
	"strconv"

	"example.com/generic_methods/seq"
)

type Counter struct{ n int }

func (c *Counter) Add[N ~int8 | ~int64 | ~float64](xs ...N) (sum N) {
	for _, x := range xs {
		sum += x
		c.n++
	}
	return sum
}

func (c Counter) Name[T any]() string { return fmt.Sprintf("%d:%T", c.n, *new(T)) }

func (c Counter) Plain() int { return c.n }

func (Counter) Send[T any](ch chan<- T, v T) { ch <- v }

func (Counter) Rescue[T any](out *T) { *out, _ = recover().(T) }

type ByValue struct{ Counter }
type ByPointer struct{ *Counter }

// Its generic String hides the embedded one from selectors, but not at run time.
type Hider struct{ loud }
type loud struct{}

func (loud) String() string         { return "loud" }
func (Hider) String[_ any]() string { return "generic" }

type Box[T any] struct{ v T }

// The receiver's argument is the method's own parameter, and the reverse.
func (b Box[T]) Swap[U any](u U, depth int) string {
	if depth == 0 {
		type local struct {
			t T
			u U
		}
		return fmt.Sprintf("%T", local{b.v, u})
	}
	if depth%2 == 0 {
		return Box[U].Swap(Box[U]{u}, b.v, depth-1)
	}
	return Box[U]{u}.Swap(b.v, depth-1)
}

func (b *Box[T]) Load[P *T](p P) { b.v = *p }

func (b Box[T]) Convert[U interface{ From(T) U }]() U { return (*new(U)).From(b.v) }

type label string

func (label) From(n int) label { return label("#" + strconv.Itoa(n)) }

type point struct{ x, y int }

func lengths[E any](l seq.List[E]) seq.List[int] {
	return l.Map(func(e E) int { return len(fmt.Sprint(e)) })
}

func identity[T any](x T) T { return x }

func apply(f func(...int64) int64) int64 { return f(1<<40, 2) }

func try(name string, f func()) {
	defer func() { fmt.Println(name, recover() != nil) }()
	f()
}

type reader struct{}

func (reader) read[T any]() int { return late }

func trace(name string, n int) int {
	fmt.Println("init", name)
	return n
}

var early = trace("early", reader{}.read[int]())
var late = trace("late", 7)

func main() {
	fmt.Println(early)

	var c Counter
	fmt.Println(c.Add[int8](100, 100), c.Add(1.5, 2), c.Add([]int64{1 << 62, 1}...))
	fmt.Println(c.Name[point](), (&c).Name[[]error](), (c.Name[bool])())

	name, add := c.Name[string], c.Add[float64]
	add(1)
	fmt.Println(name(), c.n)
	fmt.Println(apply(c.Add))

	var inferred func(*Counter, ...int8) int8 = (*Counter).Add
	fmt.Println(inferred(&c, 127, 1), Counter.Name[int](c))
	for _, f := range []func(*Counter) string{(*Counter).Name[int], (*Counter).Name[uint]} {
		fmt.Println(f(&c))
	}

	v, p := ByValue{}, ByPointer{&c}
	fmt.Println(v.Add(2.5), p.Add[int8](3), v.Name[int](), p.Name[int]())
	fmt.Println(ByValue.Name[int8](v), ByValue.Name[int16](v), (*ByValue).Add(&v, 0.5))
	fmt.Println(ByPointer.Add[int64](p, 4), struct{ ByValue }.Name[rune](struct{ ByValue }{v}))

	try("value of nil", func() { _ = (*Counter)(nil).Name[int] })
	try("pointer method of nil", func() { (*Counter)(nil).Add[int8]() })
	try("expression on nil", func() { (*Counter).Name[int](nil) })
	try("promoted through nil", func() { ByPointer{}.Name[int]() })

	ch := make(chan point)
	go c.Send(ch, point{1, 2})
	fmt.Println(<-ch)
	var caught string
	func() {
		defer c.Rescue(&caught)
		panic("caught")
	}()
	fmt.Println(caught)

	_, isStringer := any(Hider{}).(fmt.Stringer)
	_, isNamer := any(c).(interface{ Name() string })
	fmt.Println(isStringer, isNamer, Hider{}.String[int](), Hider{})
	t := reflect.TypeOf(&v)
	fmt.Println(t.NumMethod(), t.Method(0).Name, reflect.ValueOf(c).MethodByName("Name").IsValid())

	b, n := Box[int]{1}, 9
	for depth := range 3 {
		fmt.Println(b.Swap("s", depth))
	}
	b.Load(&n)
	fmt.Println(b.Convert[label]())

	words := seq.List[int]{1, 20, 300}.Map(strconv.Itoa).Map(identity)
	points := lengths(words).Map(func(n int) point { return point{n, -n} })
	fmt.Printf("%T %v\n", points, points)
	fmt.Println(points.Fold(0, func(sum int, p point) int { return sum + p.x }))
	for word, p := range words.Zip(points) {
		fmt.Println(word, p)
	}
	fmt.Printf("%#v %#v\n", words.Zero[point](), points.Zero[label]())
}
