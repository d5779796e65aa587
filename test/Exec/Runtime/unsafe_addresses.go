// Addresses and casts follow Go's layout wherever the variable around them is known.
package main

import (
	"fmt"
	"reflect"
	"unsafe"
)

type span struct{ from, to int32 }

type record struct {
	kind  uint8
	span  span
	total int64
	marks [3]uint16
}

type renamed struct{ low, high uint32 }

func headers() {
	text := "header"
	from := (*reflect.StringHeader)(unsafe.Pointer(&text))
	var b []byte
	to := (*reflect.SliceHeader)(unsafe.Pointer(&b))
	to.Len = from.Len - 1
	to.Data = from.Data
	to.Cap = from.Len
	whole := reflect.SliceHeader{Data: from.Data + 2, Len: 2, Cap: 3}
	fmt.Printf("%s %d %s\n", b, cap(b), *(*[]byte)(unsafe.Pointer(&whole)))
	fmt.Printf("%s\n", *(*[]byte)(unsafe.Pointer(&struct {
		string
		int
	}{text, len(text)})))

	floats := []float32{1, 2}
	var raw []byte
	type header struct {
		data     unsafe.Pointer
		len, cap int
	}
	*(*header)(unsafe.Pointer(&raw)) = header{(*header)(unsafe.Pointer(&floats)).data, 8, 8}
	raw[7] |= 0x80
	var copied string
	h := (*reflect.StringHeader)(unsafe.Pointer(&copied))
	h.Data, h.Len = uintptr(unsafe.Pointer(&raw[2])), 2
	fmt.Printf("%v %v %q\n", floats, *(*[]uint32)(unsafe.Pointer(&floats)), copied)
	fmt.Println((*uint64)(unsafe.Pointer(&h.Len)) == (*uint64)(unsafe.Pointer(&h.Len)))
}

type words struct{ typ, data unsafe.Pointer }

func split(x any) words { return *(*words)(unsafe.Pointer(&x)) }

func join(w words) (x any) {
	*(*words)(unsafe.Pointer(&x)) = w
	return x
}

type message struct {
	state span
	parts []*span
}

func interfaceWords() {
	m := &message{state: span{1, 2}}
	for _, x := range []any{nil, 7, "text", span{3, 4}, (*span)(nil), map[int]int{1: 2}, struct{ m map[int]int }{}} {
		fmt.Printf("%#v ", join(split(x)))
	}
	fmt.Println(split(1).typ == split(2).typ, split(1).typ == split("").typ, join(split(m)) == any(m))

	state := (*span)(split(m).data)
	type handle struct{ p unsafe.Pointer }
	parts := (*[]handle)(unsafe.Add(unsafe.Pointer(state), unsafe.Offsetof(m.parts)))
	for i := range int32(200) {
		*parts = append(*parts, handle{unsafe.Pointer(&span{to: i})})
	}
	m.parts = append(m.parts, state)
	fmt.Println(len(m.parts), *m.parts[199], *(*span)((*parts)[200].p))
}

func main() {
	r := record{kind: 1, span: span{2, -3}, total: 4}
	base := unsafe.Pointer(&r)
	fmt.Println(uintptr(unsafe.Pointer(&r.total))-uintptr(base), uintptr(unsafe.Pointer(&r.span.to))-uintptr(base),
		uintptr(unsafe.Pointer(&r.marks[2]))-uintptr(base), base == unsafe.Pointer(&r.kind))
	*(*uint16)(unsafe.Add(base, unsafe.Offsetof(r.marks)+2)) = 9
	view := (*renamed)(unsafe.Pointer(&r.span))
	view.low++
	fmt.Println(r, *view, (*span)(unsafe.Pointer(view)) == &r.span, *(*uint64)(unsafe.Pointer(&r.span)))
	fmt.Println((*record)(unsafe.Add(unsafe.Pointer(&r.total), -int(unsafe.Offsetof(r.total)))) == &r)

	spans := []span{{1, 2}, {3, 4}, {5, 6}}
	fmt.Println(unsafe.Slice(&spans[1], 2), uintptr(unsafe.Pointer(&spans[2]))-uintptr(unsafe.Pointer(&spans[0])))

	var block [128]byte
	words := (*[16]uint64)(unsafe.Pointer(&block))
	words[1] = 0x0102
	fmt.Println(block[8:11], (*byte)(unsafe.Pointer(&words[0])) != nil, *(*[2]byte)(unsafe.Pointer(&r.marks[1])))

	headers()
	interfaceWords()

	m := map[int]int{1: 2}
	word := *(*unsafe.Pointer)(unsafe.Pointer(&m))
	fmt.Println(*(*map[int]int)(unsafe.Pointer(&word)))
}
