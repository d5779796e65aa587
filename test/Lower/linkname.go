// RUN: not goscript compile %s --output %t 2>&1 | FileCheck %s

package main

import _ "unsafe"

// CHECK: linkname.go:[[#@LINE+4]]:6: error: function main.missing has no Go body
// CHECK: note: reached from main.main
//
//go:linkname missing nowhere.missing
func missing()

// CHECK: linkname.go:[[#@LINE+3]]:6: error: main.other is linked to target, which has a different type
//
//go:linkname other main.target
func other(string)

func target(int) {}

func main() {
	missing()
	other("")
}
