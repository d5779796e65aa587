// Where the bytes of strings lie, and that strings with addresses still act as strings.
package main

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unique"
	"unsafe"
)

type header struct {
	data unsafe.Pointer
	len  int
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

type name string

func (n name) String() string { return string(n) }

type pair struct {
	key  string
	more [2]any
	n    float64
}

var doc = strings.Repeat("alpha, beta ,gamma;", 2)

func address(s string) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(s))) }

// at returns where part lies in doc, or -1.
func at(part string) int {
	if offset := address(part) - address(doc); offset < uintptr(len(doc)) {
		return int(offset)
	}
	return -1
}

func two(s string) (string, string) { return s[1:], s[2:] }

func moves() {
	beta := doc[26:30]
	p := &pair{key: beta[1:]}
	c := make(chan string, 1)
	c <- beta[2:]
	var boxed, named any = beta, name(beta)
	a, b := two(beta)
	fmt.Println(at(beta), at(p.key), at(<-c), at(boxed.(string)), at(named.(fmt.Stringer).String()), at(a), at(b))
	fmt.Println(at(min(beta, "z")), at(beta+doc[:0]), at(beta[4:]), at(func() string { return beta[3:] }()))
	for _, field := range strings.Split(doc, ",") {
		fmt.Print(at(strings.TrimSpace(field)), " ")
	}
	for _, field := range strings.Fields(doc[1:]) {
		fmt.Print(at(field), " ")
	}
	fmt.Println(at(strings.ToLower(beta)), at(strings.ReplaceAll(beta, "z", "")), at(strings.Join([]string{beta}, ",")))
	fmt.Println(at(regexp.MustCompile(`b(e.)`).FindStringSubmatch(doc)[1]))
	_, after, _ := strings.Cut(doc, ";")
	fmt.Println(at(after), at(reflect.ValueOf(*p).Field(0).String()), at(reflect.ValueOf(beta).Slice(1, 2).String()))
	fmt.Println(reflect.ValueOf(beta).Pointer()-address(doc), at(errors.New(beta).Error()))
}

var kept []string

func copies() {
	kept = []string{strings.Clone(doc), string([]byte(doc)), doc[:5] + doc[5:], strings.ToUpper(doc), "alpha"}
	var b strings.Builder
	b.WriteString(doc)
	kept = append(kept, b.String(), fmt.Sprint(doc), fmt.Sprintf("%s%s", doc[:0], doc), unique.Make(doc).Value())
	for _, s := range kept {
		fmt.Print(at(s), " ")
	}
	const text = "a constant"
	constant := text
	fmt.Println(address(constant[2:])-address(text), unsafe.StringData(doc[7:]) == unsafe.StringData(doc[3:][4:]))
	fmt.Println(unsafe.StringData(doc[:5]) == unsafe.StringData(doc[19:24]), doc[:5] == doc[19:24])
}

func casts() {
	part := doc[7:11]
	h := *(*header)(unsafe.Pointer(&part))
	old := (*reflect.StringHeader)(unsafe.Pointer(&part))
	fmt.Println(uintptr(h.data)-address(doc), h.len, old.Data-address(doc), old.Len)
	bytes := *(*[]byte)(unsafe.Pointer(&sliceHeader{h.data, 3, 4}))
	fmt.Println(string(bytes), cap(bytes), at(*(*string)(unsafe.Pointer(&bytes))), at(*(*string)(unsafe.Pointer(&h))))
	fmt.Println(unsafe.String((*byte)(unsafe.Add(h.data, -7)), 11), at(unsafe.String(&bytes[1], 2)))
	(*header)(unsafe.Pointer(&part)).len = 2
	fmt.Println(part, at(part))

	buffer := []byte("some bytes")
	s := unsafe.String(&buffer[2], 6)
	fmt.Println(s, unsafe.StringData(s[3:]) == &buffer[5], unsafe.StringData(strings.Clone(s)) == &buffer[2])
}

func equality() {
	first, second := doc[:5], doc[19:24]
	var a, b, c any = first, second, "alpha"
	fmt.Println(a == b, b == c, a == any(name(first)), any(name(first)) == any(name(second)), first < second)
	p, q := pair{first, [2]any{second}, 1}, pair{"alpha", [2]any{first}, 1}
	fmt.Println(p == q, any(p) == any(q), [1]string{first} == [1]string{second}, reflect.DeepEqual(&p, &q))
	fmt.Println(reflect.ValueOf(p).Equal(reflect.ValueOf(q)), reflect.ValueOf(pair{key: doc[:0]}).IsZero())
	switch first {
	case "beta":
	case "alpha":
		fmt.Println("matched")
	}
	switch v := a.(type) {
	case name, int:
	case string:
		fmt.Printf("%T %q %v %d\n", a, v, []rune(v), at(v))
	}
}

func keys() {
	first, second := doc[:5], doc[19:24]
	m := map[string]int{first: 1, doc[7:11]: 2}
	m[second]++
	show := func(m map[string]int) {
		for _, k := range slices.Sorted(maps.Keys(m)) {
			fmt.Print(k, ":", at(k), ":", m[k], " ")
		}
		fmt.Println(len(m))
	}
	show(m)
	show(maps.Clone(m))
	v := reflect.ValueOf(m)
	v.SetMapIndex(reflect.ValueOf(doc[26:30]), reflect.Value{})
	fmt.Println(v.MapIndex(reflect.ValueOf(first)), at(v.MapKeys()[0].String()))
	m["alpha"] = 5
	show(m)
	func() { defer delete(m, first) }()
	show(m)

	pairs := map[pair]int{{key: first}: 1}
	pairs[pair{key: second}]++
	for k, n := range pairs {
		fmt.Println(at(k.key), n, pairs[pair{key: "alpha"}])
	}
	var any1 sync.Map
	any1.Store(first, 1)
	fmt.Println(any1.Load(second))
	boxes := map[any]int{first: 1, name(second): 2}
	fmt.Println(boxes["alpha"], boxes[name("alpha")], len(boxes))
	for _, m := range []map[any]int{boxes, nil} {
		func() {
			defer func() { fmt.Println(recover() != nil) }()
			delete(m, []string{first})
		}()
	}
}

func delayed() {
	to := make([]byte, 30)
	defer func() { fmt.Println(string(to), at(recover().(string))) }()
	defer copy(to, doc[1:])
	panic(doc[3:])
}

func main() {
	moves()
	copies()
	casts()
	equality()
	keys()
	delayed()
}
