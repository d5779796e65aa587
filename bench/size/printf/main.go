// Printf formats a struct, which takes package reflect and all of fmt's printer.
package main

import "fmt"

type point struct {
	X, Y int
	Name string
}

func main() { fmt.Printf("%+v\n", point{1, 2, "origin"}) }
