// A weak pointer lets its target go, and a cleanup runs afterwards.
package main

import (
	"fmt"
	"runtime"
	"weak"
)

type node struct{ data [100]int }

//go:noinline
func drop(freed chan string) weak.Pointer[node] {
	n := new(node)
	runtime.AddCleanup(n, func(name string) { freed <- name }, "dropped")
	return weak.Make(n)
}

func main() {
	freed := make(chan string, 1)
	kept := new(node)
	strong, gone := weak.Make(kept), drop(freed)
	runtime.GC()
	runtime.GC()
	fmt.Println(strong.Value() == kept, strong == weak.Make(kept), gone.Value() == nil, <-freed)
}
