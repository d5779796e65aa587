// Several results of a hot function, through recursion, forwarding and panics.
package main

import (
	"fmt"
	"sync"
)

type pair struct{ a, b int }

var trace string

func note(s string, v int) int { trace += s; return v }

func fib(n int) (int, float64) {
	if n == 0 {
		return 0, 1
	}
	a, b := fib(n - 1)
	return int(b), float64(a) + b
}

func first(a int, _ float64) int { return a }

func depth(n int) (int, string, bool) {
	if n == 0 {
		return note("a", 0), fmt.Sprint(note("b", 1)), note("c", 2) > 0
	}
	return n, inner(n - 1), n%2 == 0
}

func inner(n int) string {
	d, s, ok := depth(n)
	return fmt.Sprint(d, s, ok)
}

func find(items []pair, i, j int) (int, pair, bool) {
	if i < 0 {
		return i, pair{}, false
	}
	return items[i].a, items[j], true
}

func forward(items []pair, i int) (int, pair, bool) {
	if i == 1 {
		return find(items, 0, i)
	}
	return find(items, i, i)
}

func guarded(items []pair, i, j int) (n int, p pair, ok bool) {
	defer func() {
		if r := recover(); r != nil {
			fmt.Println(r)
		}
		forward(items, -5)
	}()
	return find(items, i, j)
}

var lock sync.Mutex

func locked(items []pair, i int) (pair, bool) {
	lock.Lock()
	defer lock.Unlock()
	if i < 0 {
		return pair{}, false
	}
	return items[i%2], i > 0
}

func main() {
	items := []pair{{1, 2}, {3, 4}}
	for i := -1; i < 3; i++ {
		fmt.Println(fib(i + 5))
		fmt.Println(first(fib(i+9)), first(fib(first(fib(i+4)))))
		fmt.Println(depth(i + 1))
		_, p, ok := forward(items, i%2)
		p.a++
		fmt.Println(p, ok, items)
		fmt.Println(locked(items, i))
		fmt.Println(guarded(items, i, 2*i))
	}
	fmt.Println(trace)
}
