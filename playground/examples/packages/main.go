// With a go.mod, each folder is a package of its own.
package main

import (
	"fmt"

	"play/shapes"
)

func main() {
	all := []shapes.Shape{
		shapes.Circle{Radius: 1},
		shapes.Rectangle{Width: 3, Height: 4},
	}
	for _, shape := range all {
		fmt.Printf("%T has area %.2f\n", shape, shape.Area())
	}
}
