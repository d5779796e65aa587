// Ordinary exports stay plain beside one that uses goroutines and a pipe.
// RUN: rm -rf %t && goscript compile %s --emit=js --output %t
// RUN: cat %t/@goscript/command-line-arguments/index.d.ts | FileCheck %s --implicit-check-not=Promise

package lib

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strings"
	"sync"
)

var (
	word  = regexp.MustCompile(`\w+`)
	mu    sync.Mutex
	once  sync.Once
	total int
)

// CHECK: function Words(s: string): string[]

func Words(s string) []string {
	all := word.FindAllString(s, -1)
	sort.Slice(all, func(i, j int) bool { return all[i] < all[j] })
	return all
}

// CHECK: function Encode(v: unknown): string

func Encode(v any) (string, error) {
	b, err := json.Marshal(v)
	return fmt.Sprintf("%s %v", b, v), err
}

// CHECK: function Add(next: (() => number) | null): number

func Add(next func() int) int {
	once.Do(func() { total = 1 })
	mu.Lock()
	defer mu.Unlock()
	total += next()
	return total
}

// CHECK: function Upper(s: string): string

func Upper(s string) string { return strings.ToUpper(s) }

// CHECK: function Piped(n: number): Promise<string>

func Piped(n int) (string, error) {
	r, w := io.Pipe()
	go func() {
		fmt.Fprintf(w, "%d", n)
		w.Close()
	}()
	b, err := io.ReadAll(r)
	return string(b), err
}
