// Overrides that reuse one buffer are not pre-empted while they take it.
//
// RUN: %goscript run --vm --explore 10 %s 2>&1 | FileCheck %s
// CHECK: goscript: no failure with seeds 1 to 10
package main

import (
	"crypto/sha256"
	"regexp"
	"strings"
	"sync"
)

func main() {
	var wg sync.WaitGroup
	digits := regexp.MustCompile(`(\d+)x`)
	for g := range 8 {
		text := strings.Repeat("1", g+1) + "x"
		want := sha256.Sum256([]byte(text))
		wg.Go(func() {
			for range 300 {
				if sha256.Sum256([]byte(text)) != want || digits.FindString(text) != text {
					panic("mixed up with another goroutine")
				}
			}
		})
	}
	wg.Wait()
}
