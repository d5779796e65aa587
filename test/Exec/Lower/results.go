// What a function returns when defers, panics and pointers touch its results.
package main

var kept *int

func escapes() (n int) {
	kept = &n
	return 5
}

func doubled() (n int, s string) {
	defer func() { n *= 2 }()
	return 4, "x"
}

func panicsAfterReturn() int {
	defer func() { recover() }()
	defer func() { panic(1) }()
	return 7
}

func quiet() { recover() }

func recovered() (n int) {
	defer quiet()
	n = 3
	panic(1)
}

func swapped() (a, b int) {
	a, b = 1, 2
	defer func() { a += 10 }()
	return b, a
}

func bump(p *int) int { *p++; return *p }

func readsLast() (int, int) {
	v := 1
	return v, bump(&v)
}

func widened() (any, any) { return readsLast() }

func main() {
	println(escapes(), *kept)
	println(doubled())
	println(panicsAfterReturn(), recovered())
	println(swapped())
	a, b := widened()
	println(a.(int), b.(int))
}
