package kit

import (
	"context"
	"errors"
	"io"
	"time"
)

func Piped(text string) (string, error) {
	r, w := io.Pipe()
	go func() {
		w.Write([]byte(text))
		w.Close()
	}()
	buffer := make([]byte, len(text))
	n, err := r.Read(buffer)
	return string(buffer[:n]), err
}

func Wait(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return errors.New("stopped: " + ctx.Err().Error())
	case <-time.After(d):
		return nil
	}
}

func Derived(ctx context.Context, watch func(context.Context)) string {
	child, cancel := context.WithCancel(context.WithValue(ctx, 1, 2))
	defer cancel()
	watch(child)
	<-child.Done()
	return context.Cause(child).Error()
}

func Count(n int) <-chan int {
	c := make(chan int)
	go func() {
		for i := range n {
			c <- i
		}
		close(c)
	}()
	return c
}

func Drain(c <-chan string) (all string) {
	for s := range c {
		all += s
	}
	return all
}

//goscript:async
type Fetcher func(url string) (string, error)

func FetchBoth(fetch Fetcher) (string, error) {
	a, err := fetch("a")
	if err != nil {
		return "", err
	}
	b, err := fetch("b")
	return a + b, err
}
