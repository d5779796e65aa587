// Timers and tickers, with the channels of Go 1.23.
package main

import (
	"context"
	"fmt"
	"time"
)

func main() {
	timer := time.NewTimer(time.Millisecond)
	time.Sleep(5 * time.Millisecond)
	fmt.Println(len(timer.C), cap(timer.C), timer.Reset(time.Hour))
	select {
	case <-timer.C:
		fmt.Println("stale")
	default:
		fmt.Println("empty")
	}
	fmt.Println(timer.Stop(), timer.Stop())

	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Millisecond)
	defer cancel()
	for ctx.Err() == nil {
	}
	fmt.Println(ctx.Err())

	// A ticker that nothing waits for does not hide a deadlock.
	ticker := time.NewTicker(time.Millisecond)
	first := <-ticker.C
	fmt.Println((<-ticker.C).After(first))
	select {}
}
