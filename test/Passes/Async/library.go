// Ordinary library code stays sync beside an export that uses goroutines and a pipe.
// RUN: goscript compile %s --emit=gsir --output %t
// RUN: gsopt %t/*.gsir -async-color --no-locations | grep '^(func @command-line-arguments\.[A-Z]' \
// RUN:   | sed 's, :doc .*,,' | sort | FileCheck %s --implicit-check-not=:async

package library

import (
	"context"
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
	count int
)

// CHECK: Callback
func Callback(f func(int)) { f(1) }

// CHECK: Cancelled
func Cancelled() error {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx.Err()
}

// CHECK: Format
func Format(w io.Writer, v any) { fmt.Fprint(w, fmt.Sprintf("%v", v)) }

// CHECK: JSON
func JSON(text []byte) ([]byte, error) {
	var v any
	if err := json.Unmarshal(text, &v); err != nil {
		return nil, err
	}
	return json.Marshal(v)
}

// CHECK: Lock
func Lock() {
	once.Do(func() { count = 1 })
	mu.Lock()
	defer mu.Unlock()
	count++
}

// CHECK: Pipe{{.*}} :async
func Pipe(s string) ([]byte, error) {
	r, w := io.Pipe()
	go func() {
		fmt.Fprint(w, s)
		w.Close()
	}()
	return io.ReadAll(r)
}

// CHECK: Read
func Read(s string) ([]byte, error) { return io.ReadAll(strings.NewReader(s)) }

// CHECK: Replace
func Replace(s string) string { return word.ReplaceAllStringFunc(s, strings.ToUpper) }

// CHECK: Sort
func Sort(x []int) { sort.Slice(x, func(i, j int) bool { return x[i] < x[j] }) }
