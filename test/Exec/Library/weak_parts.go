// Weak pointers and cleanups for arrays, fields and elements.
package main

import (
	"fmt"
	"runtime"
	"time"
	"weak"
)

type record struct {
	name  string
	count int
}

var (
	held    *record
	names   []string
	field   weak.Pointer[int]
	element weak.Pointer[string]
	freed   = make(chan string, 1)
)

//go:noinline
func prepare() {
	held, names = &record{"a", 7}, []string{"x", "y"}
	field, element = weak.Make(&held.count), weak.Make(&names[1])
	runtime.AddCleanup(new([4]int64), func(what string) { freed <- what }, "array")
}

//go:noinline
func inspect() {
	fmt.Println(field.Value() == &held.count, *field.Value(), *element.Value())
	fmt.Println(element == weak.Make(&names[1]), element == weak.Make(&names[0]))
}

func main() {
	prepare()
	runtime.GC()
	inspect()
	held, names = nil, nil
	for len(freed) == 0 || field.Value() != nil || element.Value() != nil {
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	fmt.Println(<-freed)
}
