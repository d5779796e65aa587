// Two goroutines change one variable with no lock. Run this on
// the VM, which points at both accesses. Then guard the balance
// with a sync.Mutex.
package main

import (
	"fmt"
	"sync"
)

var balance = 100

func deposit(amount int) {
	balance += amount
}

func withdraw(amount int) {
	balance -= amount
}

func main() {
	var tellers sync.WaitGroup
	tellers.Go(func() { deposit(50) })
	tellers.Go(func() { withdraw(30) })
	tellers.Wait()
	fmt.Println("balance:", balance)
}
