// The primitives of package sync, with holders that wait.
package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

func pause() { time.Sleep(time.Millisecond) }

func each(n int, f func(i int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { f(i) })
	}
	wg.Wait()
}

func main() {
	var counter struct {
		sync.Mutex
		n int
	}
	each(10, func(int) {
		counter.Lock()
		defer counter.Unlock()
		n := counter.n
		pause()
		counter.n = n + 1
	})
	fmt.Println(&counter)

	var rw sync.RWMutex
	var a, b int
	var torn atomic.Bool
	each(12, func(i int) {
		if i%3 == 0 {
			rw.Lock()
			defer rw.Unlock()
			a++
			pause()
			b++
			return
		}
		rw.RLock()
		defer rw.RUnlock()
		seen := a
		pause()
		if seen != b {
			torn.Store(true)
		}
	})
	fmt.Println(a, b, torn.Load())

	var once sync.Once
	var value int
	var sum atomic.Int64
	each(5, func(int) {
		once.Do(func() { pause(); value += 7 })
		sum.Add(int64(value))
	})
	fmt.Println(sum.Load())

	turn, order := 0, ""
	cond := sync.NewCond(new(sync.Mutex))
	each(5, func(i int) {
		cond.L.Lock()
		defer cond.L.Unlock()
		for turn != 4-i {
			cond.Wait()
		}
		turn++
		order += fmt.Sprint(i)
		cond.Broadcast()
	})
	fmt.Println(order)

	var done atomic.Bool
	time.AfterFunc(time.Millisecond, func() { done.Store(true) })
	for !done.Load() {
	}
	fmt.Println("spun")
}
