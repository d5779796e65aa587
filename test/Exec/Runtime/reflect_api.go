// Package reflect beyond what fmt and encoding/json use.
package main

import (
	"fmt"
	"io"
	"reflect"
	"unsafe"
)

type counter struct {
	Name  string `unit:"k\"g" other:""`
	Steps [2]int8
	count int
	*inner
}

type inner struct{ Depth uint16 }

func (c counter) Show(prefix string, rest ...int) (string, int) { return prefix + c.Name, len(rest) }
func (c *counter) Add(n int)                                    { c.count += n }
func (c counter) String() string                                { return "counter " + c.Name }

type ring struct{ next *ring }

func try(f func()) {
	defer func() { fmt.Println("panic:", recover()) }()
	f()
}

func values(xs ...any) (in []reflect.Value) {
	for _, x := range xs {
		in = append(in, reflect.ValueOf(x))
	}
	return in
}

func fields() {
	c := counter{Name: "a", inner: &inner{7}}
	v := reflect.ValueOf(&c).Elem()
	for f, value := range v.Fields() {
		fmt.Println(f.Name, f.PkgPath, f.Type, f.Offset, f.Anonymous, f.Tag.Get("unit"), value.CanSet())
	}
	depth, _ := v.Type().FieldByName("Depth")
	v.FieldByIndex(depth.Index).SetUint(1<<16 + 9)
	before := v.Interface().(counter)
	v.Field(1).Index(1).SetInt(200)
	hidden := v.Field(2)
	reflect.NewAt(hidden.Type(), unsafe.Pointer(hidden.UnsafeAddr())).Elem().SetInt(5)
	fmt.Println(depth.Index, c.Depth, before.Steps, c.Steps, c.count, v.Field(0).Addr().Interface() == any(&c.Name))
	try(func() { hidden.SetInt(1) })
	try(func() { hidden.Interface() })
	try(func() { reflect.ValueOf(c).Field(0).SetString("") })
	try(func() { v.Field(0).Set(reflect.ValueOf(1)) })
	try(func() { v.Int() })
	try(func() { reflect.ValueOf(counter{}).FieldByName("Depth") })
}

func methods() {
	c := &counter{Name: "b"}
	for m := range reflect.TypeOf(c).Methods() {
		fmt.Println(m.Index, m.Name, m.Type)
	}
	v := reflect.ValueOf(c)
	v.MethodByName("Add").Interface().(func(int))(3)
	show := v.Elem().MethodByName("Show")
	c.Name = "c"
	out := show.Call(values(">", 1, 2))
	fmt.Println(c.count, out[0], out[1], show.CallSlice(values("", []int{1}))[1], show.Type())
	fmt.Println(reflect.TypeFor[io.ReadCloser]().Method(1).Type, v.Type().Elem().Method(1).Func.Call(values(*c))[0])
	try(func() { show.Call(nil) })
	try(func() { show.Call(values(1)) })

	var swap func(int, error) (error, any)
	reflect.ValueOf(&swap).Elem().Set(reflect.MakeFunc(reflect.TypeOf(swap), func(in []reflect.Value) []reflect.Value {
		return []reflect.Value{in[1], in[0]}
	}))
	fmt.Println(swap(4, io.EOF))
}

func madeTypes() {
	number := reflect.TypeFor[int]()
	pair := reflect.StructOf([]reflect.StructField{{Name: "A", Type: number, Tag: `k:"v"`}, {Name: "B", Type: reflect.ArrayOf(2, number)}})
	p := reflect.New(pair).Elem()
	p.Field(1).Index(1).SetInt(8)
	same, ok := p.Interface().(struct {
		A int `k:"v"`
		B [2]int
	})
	fmt.Println(pair, pair.Size(), same, ok)

	m := reflect.MakeMap(reflect.MapOf(pair, reflect.SliceOf(number)))
	m.SetMapIndex(p, reflect.Append(reflect.Zero(m.Type().Elem()), values(1, 2, 3)...))
	p.Field(0).SetInt(1)
	fmt.Println(m, m.MapIndex(p).IsValid(), m.MapIndex(reflect.ValueOf(same)).Cap())
	fmt.Println(reflect.FuncOf([]reflect.Type{m.Type().Elem()}, nil, true) == reflect.TypeOf(func(...int) {}))
	try(func() { reflect.MapOf(m.Type(), number) })
}

func conversions() {
	type bytes []byte
	for _, x := range values(-1, 3.9, "é", []byte("ab"), inner{2}) {
		for _, to := range values(uint8(0), float32(0), "", bytes{}, []rune{}, [2]byte{}, struct{ Depth uint16 }{}) {
			if x.CanConvert(to.Type()) {
				fmt.Printf("%#v ", x.Convert(to.Type()))
			}
		}
		fmt.Println()
	}
	a, b := &ring{}, &ring{&ring{}}
	a.next, b.next.next = a, b
	fmt.Println(reflect.DeepEqual(a, b), reflect.DeepEqual([]int{}, []int(nil)), reflect.DeepEqual(map[int]any{1: a}, map[int]any{1: b}))
}

func channels() {
	c := reflect.MakeChan(reflect.ChanOf(reflect.BothDir, reflect.TypeFor[inner]()), 0)
	fmt.Println(c.TrySend(reflect.ValueOf(inner{})))
	go func() {
		c.Send(reflect.ValueOf(inner{3}))
		c.Close()
	}()
	for range 2 {
		fmt.Println(reflect.Select([]reflect.SelectCase{{Dir: reflect.SelectRecv}, {Dir: reflect.SelectRecv, Chan: c}}))
	}
	ready := make(chan int)
	go func() { ready <- 6 }()
	fmt.Println(reflect.ValueOf(func() int { return <-ready }).Call(nil)[0])
}

func main() {
	fields()
	methods()
	madeTypes()
	conversions()
	channels()
}
