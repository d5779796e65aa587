// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/slice-buffers.gs.ts | grep -v CHECK | FileCheck %s

package main

// CHECK: const scratch = $.bytes.make(64)
// CHECK: const compared{{.*}} = $.bytes.array(64)
func main() {
	var scratch, compared [64]byte
	println(len(append(scratch[:0], compared[:]...)), compared == [64]byte{1})
}
