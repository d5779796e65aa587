// The name of a function value, found from its address.
package main

import (
	"reflect"
	"runtime"
	"strings"
)

type shape interface{ Area() int }

type square struct{ side int }

func (s square) Area() int { return s.side * s.side }
func (s *square) Grow()    { s.side++ }

func plain() {}

// Inlining a literal would rename the ones inside it.
//
//go:noinline
func call(f func()) { f() }

func show(f any) {
	println(runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name())
}

func main() {
	s := &square{2}
	show(plain)
	show(strings.ToUpper)
	show(s.Area)
	show(s.Grow)
	show(shape(s).Area)
	show(square.Area)
	show((*square).Grow)
	outer := func() { show(func() {}) }
	show(outer)
	call(outer)
	show(func() {})
	generic[[]int]()
	new(list[string]).method()

	pc := reflect.ValueOf(plain).Pointer()
	file, line := runtime.FuncForPC(pc).FileLine(pc)
	println(strings.HasSuffix(file, "function_names.go"), line)
}

func showCaller() {
	pcs := make([]uintptr, 1)
	frame, _ := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs)]).Next()
	println(frame.Function)
}

func generic[T any]() { showCaller() }

type list[T any] struct{}

func (*list[T]) method() { showCaller() }
