// Every kind of synchronisation, used correctly.
package main

import (
	"sync"
	"sync/atomic"
)

func main() {
	var (
		wg                       sync.WaitGroup
		mu                       sync.Mutex
		rw                       sync.RWMutex
		once                     sync.Once
		atomicCount              atomic.Int64
		byMutex, byRW, byChannel int
		byOnce                   int
	)
	token := make(chan bool, 1)
	for range 4 {
		wg.Go(func() {
			once.Do(func() { byOnce++ })
			for range 25 * byOnce {
				mu.Lock()
				byMutex++
				mu.Unlock()
				rw.Lock()
				byRW++
				rw.Unlock()
				token <- true
				byChannel++
				<-token
				atomicCount.Add(1)
			}
		})
	}
	wg.Wait()
	if byMutex != 100 || byRW != 100 || byChannel != 100 || atomicCount.Load() != 100 {
		panic("lost an update")
	}

	var ready atomic.Bool
	message, reply := "", make(chan string)
	go func() {
		message = "published"
		ready.Store(true)
		message += <-reply
		close(reply)
	}()
	for !ready.Load() {
	}
	reply <- message
	<-reply
	if message != "publishedpublished" {
		panic(message)
	}
}
