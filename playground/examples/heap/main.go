// This keeps one record in 16, in a heap of 16 KB. Press
// Debug, then step or go to the next collection, and watch
// blocks split and merge.
package main

import "fmt"

type Record struct {
	data []byte
	next *Record
}

func main() {
	var kept *Record
	for i := range 200 {
		record := &Record{data: make([]byte, 64<<(i%5))}
		if i%16 == 0 {
			record.next = kept
			kept = record
		}
	}

	total := 0
	for record := kept; record != nil; record = record.next {
		total += len(record.data)
	}
	fmt.Println("bytes kept:", total)
}
