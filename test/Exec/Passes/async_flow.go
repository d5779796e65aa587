// Functions that block reach their calls by every indirect route.
package main

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

func relay[T any](v T) T {
	c := make(chan T)
	go func() { c <- v }()
	return <-c
}

// Each route has a result type of its own, so that none colours another.
func slow[T ~int](v T) func() T { return func() T { return relay(v) } }

type (
	viaSet     int
	viaCall    int
	viaMake    int
	viaUnsafe  int
	viaPanic   int
	viaPool    int
	viaAtomic  int
	viaClone   int
	viaConvert int
	viaArray   int
	viaSliceOf int
)

type fresh struct{}

func (*fresh) Run() string { return relay("fresh") }

type inner struct{}

func (inner) Name() string { return relay("promoted") }

type outer struct{ inner }

type slowError struct{}

func (slowError) Error() string { return "slow" }
func (slowError) Unwrap() error { return relay(errors.ErrUnsupported) }

func reflection() {
	var from, to struct{ F func() viaSet }
	from.F = slow[viaSet](1)
	var other struct{ G func() viaSet }
	to = from
	reflect.ValueOf(&other).Elem().Field(0).Set(reflect.ValueOf(to).Field(0))
	fmt.Println(other.G(), reflect.ValueOf(slow[viaCall](2)).Call(nil)[0])

	var made func() viaMake
	target := reflect.ValueOf(&made).Elem()
	target.Set(reflect.MakeFunc(target.Type(), func([]reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(relay[viaMake](3))}
	}))
	fmt.Println(made(), reflect.New(reflect.TypeOf(fresh{})).Interface().(interface{ Run() string }).Run())

	element := reflect.ValueOf(slow[viaSliceOf](4))
	built := reflect.Append(reflect.Zero(reflect.SliceOf(element.Type())), element)
	fmt.Println(built.Interface().([]func() viaSliceOf)[0]())
	fmt.Println(reflect.ValueOf(outer{}).MethodByName("Name").Interface().(func() string)())
}

func memory() {
	type a struct{ f func() viaUnsafe }
	type b struct{ g func() viaUnsafe }
	fmt.Println((*b)(unsafe.Pointer(&a{slow[viaUnsafe](5)})).g())

	type tagged struct {
		F func() viaConvert `k:"v"`
	}
	type plain struct{ F func() viaConvert }
	fmt.Println(plain(tagged{slow[viaConvert](6)}).F())

	pool := sync.Pool{New: func() any { return slow[viaPool](7) }}
	var box atomic.Value
	box.Store(slow[viaAtomic](8))
	cloned := maps.Clone(map[int]func() viaClone{0: slow[viaClone](9)})
	var array [1]func() viaArray
	*(&array[:][0]) = slow[viaArray](10)
	fmt.Println(pool.Get().(func() viaPool)(), box.Load().(func() viaAtomic)(), cloned[0](), array[0]())
}

func count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func control() {
	defer func() { fmt.Println(recover().(func() viaPanic)()) }()
	for i := range count(2) {
		defer func() { fmt.Println("deferred", relay(i)) }()
	}
	name := interface{ Name() string }(&outer{}).Name
	fmt.Println(name(), errors.Is(fmt.Errorf("%w", slowError{}), errors.ErrUnsupported))
	fmt.Println(sync.OnceValue(func() string { return relay("once") })())
	panic(slow[viaPanic](11))
}

func main() {
	reflection()
	memory()
	control()
}
