// A run-time error in a simple deferred call, and one from a result that is not used.
package main

import (
	"runtime"
	"sync"
)

type counter struct{ depth int }

func leaving(c *counter) {
	defer func() { c.depth-- }()
	runtime.Goexit()
}

func unlocking(mu *sync.Mutex) {
	defer mu.Unlock()
	runtime.Goexit()
}

// Goexit goes on after the error is recovered.
func exits(body func()) {
	done := make(chan bool)
	go func() {
		defer close(done)
		func() {
			defer func() { println("recovered:", recover().(error).Error()) }()
			body()
		}()
		println("not reached")
	}()
	<-done
}

func main() {
	exits(func() { leaving(nil) })
	exits(func() { unlocking(nil) })

	defer func() { println(recover().(error).Error()) }()
	all := make([]struct{}, 1<<62)
	_ = append(all, all...)
}
