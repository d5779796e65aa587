// Standard output captured through a pipe.
package main

import (
	"fmt"
	"io"
	"os"
	"time"
)

func main() {
	r, w, _ := os.Pipe()
	stdout := os.Stdout
	os.Stdout = w
	captured := make(chan []byte)
	go func() {
		data, _ := io.ReadAll(r)
		captured <- data
	}()
	fmt.Println("one")
	time.Sleep(time.Millisecond)
	fmt.Println("two")
	w.Close()
	os.Stdout = stdout
	fmt.Printf("%q\n", <-captured)

	r, w, _ = os.Pipe()
	info, _ := r.Stat()
	r.Close()
	_, err := w.WriteString("lost")
	fmt.Println(info.Mode(), err)
}
