// Before Go 1.23, a timer's channel showed its buffer and kept a stale time.

//go:debug asynctimerchan=1
package main

import (
	"fmt"
	"time"
)

func main() {
	timer := time.NewTimer(time.Millisecond)
	for len(timer.C) == 0 {
		time.Sleep(time.Millisecond)
	}
	fmt.Println(cap(timer.C), timer.Stop(), len(timer.C))
	fmt.Println(timer.Reset(time.Hour), len(timer.C))
	<-timer.C
	fmt.Println(timer.Stop(), len(timer.C))
}
