// A select waits for whichever comes first: an answer or a
// deadline. The VM's clock is virtual, so there the waits take
// no time.
package main

import (
	"context"
	"fmt"
	"time"
)

func fetch(ctx context.Context, delay time.Duration) (string, error) {
	answer := make(chan string, 1)
	go func() {
		time.Sleep(delay)
		answer <- "answered in " + delay.String()
	}()
	select {
	case text := <-answer:
		return text, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	for _, delay := range []time.Duration{50 * time.Millisecond, time.Minute} {
		if text, err := fetch(ctx, delay); err != nil {
			fmt.Println("gave up:", err)
		} else {
			fmt.Println(text)
		}
	}
}
