// Hello prints a constant.
package main

import "fmt"

func main() { fmt.Println("hello") }
