// Three workers take jobs from one channel and put results on
// another. Press Debug to watch them take turns.
package main

import (
	"fmt"
	"sync"
	"time"
)

func worker(jobs <-chan int, results chan<- int) {
	for n := range jobs {
		time.Sleep(10 * time.Millisecond)
		results <- n * n
	}
}

func main() {
	jobs := make(chan int, 6)
	results := make(chan int, 2)

	var workers sync.WaitGroup
	for range 3 {
		workers.Go(func() { worker(jobs, results) })
	}
	go func() {
		workers.Wait()
		close(results)
	}()

	for n := 1; n <= 9; n++ {
		jobs <- n
	}
	close(jobs)

	sum := 0
	for square := range results {
		sum += square
	}
	fmt.Println("sum of squares:", sum)
}
