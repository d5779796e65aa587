// What the package's own tests import from Go's WebAssembly harness.

package js

import _ "unsafe"

//go:linkname testAdd syscall/js_test.testAdd
func testAdd(a, b uint32) uint32 { return a + b }

//go:linkname testExport syscall/js_test.testExport
func testExport(a int32, b int64) int64

//go:linkname testCallExport syscall/js_test.testCallExport
func testCallExport(a int32, b int64) int64 { return testExport(a, b) }

// JSGo stands for the harness's table of values, which has no counterpart here.
var JSGo = ValueOf(map[string]any{})
