// RUN: not goscript run %s 2>&1 | FileCheck %s --implicit-check-not=warning:

package main

import "unsafe"

func main() {
	f := 1.5
	println(*(*uint64)(unsafe.Pointer(&f)))

	// CHECK: unsafe.go:[[#@LINE+2]]:{{[0-9]+}}: warning: a variable of type interface {} cannot be used as [2]float64
	var v any = f
	words := (*[2]float64)(unsafe.Pointer(&v))

	// CHECK: 4609434218613702656
	// CHECK: fatal error: unsupported use of unsafe
	println(words[0])
}
