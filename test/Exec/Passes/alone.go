// With one goroutine, channels still carry what suspends, and values of each form.
package main

import (
	"fmt"
	"time"
	"unsafe"
)

type napper struct{ name string }

func (n napper) String() string {
	time.Sleep(time.Millisecond)
	return n.name
}

type job struct {
	run   func() int
	total int64
	at    [2]complex128
}

func either(a, b chan int) int {
	select {
	case n := <-a:
		return n
	case n, ok := <-b:
		if !ok {
			return -1
		}
		return n
	}
}

func distance(whole, part string) uintptr {
	return uintptr(unsafe.Pointer(unsafe.StringData(part))) - uintptr(unsafe.Pointer(unsafe.StringData(whole)))
}

func main() {
	slow := func() int {
		time.Sleep(time.Millisecond)
		return 7
	}
	functions, jobs, names := make(chan func() int, 1), make(chan job, 3), make(chan fmt.Stringer, 1)
	functions <- slow
	names <- napper{"nap"}
	fmt.Println((<-functions)()+1, (<-names).String()+"!")

	sent := job{run: slow, total: 1 << 60}
	for range 3 {
		sent.total++
		sent.at[1] += 1i
		jobs <- sent
	}
	close(jobs)
	for each := range jobs {
		fmt.Println(each.run()+1, each.total, each.at)
	}

	numbers := make(chan int, 1)
	numbers <- 4
	fmt.Println(either(nil, numbers))
	close(numbers)
	fmt.Println(either(nil, numbers))

	text, parts := "some text to cut", make(chan string, 2)
	parts <- text[5:]
	parts <- text[10:]
	first := <-parts
	second, _ := <-parts
	fmt.Println(distance(text, first), distance(text, second))

	defer func() { fmt.Println(recover()) }()
	numbers <- 1
}
