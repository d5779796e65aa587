// Package mixed has plain exports beside one that uses goroutines and a pipe.
package mixed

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

func Words(s string) []string {
	all := word.FindAllString(s, -1)
	sort.Slice(all, func(i, j int) bool { return all[i] < all[j] })
	return all
}

func Encode(v any) (string, error) {
	b, err := json.Marshal(v)
	return fmt.Sprintf("%s %v", b, v), err
}

func Add(next func() int) int {
	once.Do(func() { total = 1 })
	mu.Lock()
	defer mu.Unlock()
	total += next()
	return total
}

func Shout(s string) string { return strings.TrimSuffix(s, ".") + "!" }

func Upper(s string) string { return strings.ToUpper(s) }

func Piped(n int) (string, error) {
	r, w := io.Pipe()
	numbers := make(chan int)
	go func() {
		fmt.Fprintf(w, "%d", <-numbers)
		w.Close()
	}()
	numbers <- n
	b, err := io.ReadAll(r)
	return string(b), err
}
