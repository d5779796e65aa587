// RUN: not goscript run %s 2>&1 | FileCheck %s --implicit-check-not=warning:

package main

import "unsafe"

func main() {
	f := 1.5
	println(*(*uint64)(unsafe.Pointer(&f)))

	// CHECK: unsafe.go:[[#@LINE+2]]:{{[0-9]+}}: warning: a variable of type map[int]int cannot be used as *int
	m := map[int]int{}
	count := *(**int)(unsafe.Pointer(&m))

	// CHECK: 4609434218613702656
	// CHECK: fatal error: unsupported use of unsafe
	println(*count)
}
