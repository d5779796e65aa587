// Under a deferred call, the stack still leads to where the panic began.
package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
)

func printStack() {
	pcs := make([]uintptr, 20)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "main.") {
			fmt.Println(frame.Function, filepath.Base(frame.File), frame.Line)
		}
	}
}

func fail(depth int) {
	if depth == 0 {
		panic("deep")
	}
	fail(depth - 1)
}

func main() {
	defer func() {
		fmt.Println(recover())
		printStack()
	}()
	fail(2)
}
