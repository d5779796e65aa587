// A program that calls neither panic nor recover still reports run-time errors.
package main

var counts map[string]int

func main() {
	for range 1 {
		defer func() { counts["a"] = 1 }()
	}
	list := []int{1, 2, 3}
	for i := range 4 {
		println(list[i])
	}
}
