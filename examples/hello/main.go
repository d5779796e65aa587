// Hello greets whoever its arguments name, from one goroutine each.
package main

import (
	"fmt"
	"os"
)

func main() {
	names := os.Args[1:]
	if len(names) == 0 {
		names = []string{"world"}
	}
	for _, name := range names {
		greeting := make(chan string)
		go func() { greeting <- fmt.Sprintf("Hello, %s!", name) }()
		fmt.Println(<-greeting)
	}
}
