// RUN: goscript compile %s --emit=gsir --output %t.gsir
// RUN: gsopt --no-locations %t.gsir | FileCheck %s --implicit-check-not=@reflect. --implicit-check-not=@os.Stdout

// A constant format with basic operands reaches neither reflect nor os.Stdout.

// CHECK-LABEL: func @main.main
// CHECK: call @fmt.printTextDirectly
// CHECK: call @fmt.formatInt

package main

import "fmt"

func main() {
	for i := range 3 {
		fmt.Printf("%d of three\n", i)
	}
}
