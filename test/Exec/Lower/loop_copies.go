// Each iteration has its own variables, wherever they escape.
package main

type pair struct{ a, b int }

func run(fs []func() int) {
	for _, f := range fs {
		print(f(), " ")
	}
	println()
}

func main() {
	var fs []func() int
	for i := 0; i < 6; i++ {
		fs = append(fs, func() int { return i })
		if i%2 == 0 {
			i++
			continue
		}
	}
	run(fs)

	fs = nil
	keep := func(f func() int) bool { fs = append(fs, f); return true }
	for i := 0; keep(func() int { return i }) && i < 3; i++ {
	}
	run(fs)

	fs = nil
	for i := 0; i < 3; keep(func() int { i += 10; return i }) {
		i++
	}
	run(fs)

	var ps []*int
	for p, n := (pair{1, 1}), 0; n < 4; p, n = (pair{p.b, p.a + p.b}), n+1 {
		ps = append(ps, &p.b)
	}
	println(*ps[0], *ps[1], *ps[2], *ps[3])

	for i := range 3 {
		print(i, " ")
		i += 5
	}
	var last uint8
	for last = range 4 {
	}
	println(last)

	a := [3]int{1, 2, 3}
	for i, v := range a {
		a[2] = 9
		print(i, v, " ")
	}
	for i, v := range &a {
		a[2] = 7
		print(i, v, " ")
	}
	var none *[2]int
	for i := range none {
		print(i)
	}
	println()

	order := []int{2, 0, 1}
	i := 1
	for i, order[i] = range []int{5, 6, 7} {
	}
	println(i, order[0], order[1], order[2])
}
