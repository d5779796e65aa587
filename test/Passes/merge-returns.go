// RUN: goscript compile %s --output %t --verify-each
// RUN: FileCheck %s < %t/@goscript/image/image.gs.ts
// RUN: node %t/main.mts 2> %t/ours.txt
// RUN: go run %s 2> %t/theirs.txt
// RUN: diff %t/theirs.txt %t/ours.txt

// CHECK-LABEL: function RGBA_RGBAAt
// CHECK-NOT: return
// CHECK: break done
// CHECK-NOT: return
// CHECK: return new color.RGBA(R, G, B, A)

package main

import (
	"image"
	"image/color"
)

func main() {
	picture := image.NewRGBA(image.Rect(0, 0, 2, 1))
	picture.SetRGBA(1, 0, color.RGBA{1, 2, 3, 4})
	for x := -1; x < 3; x++ {
		c := picture.RGBAAt(x, 0)
		println(c.R, c.G, c.B, c.A)
	}
}
