// Gotos that cross, nest, and jump into the loops that other gotos make.
package main

func crossing(n int) (trace string) {
	if n == 0 {
		goto b
	}
	trace += "0"
	if n == 1 {
		goto c
	}
	if n == 2 {
		goto a
	}
	trace += "1"
a:
	trace += "a"
b:
	trace += "b"
c:
	return trace + "c"
}

func irreducible(start int) string {
	trace, fuel := "", 7
	switch start {
	case 1:
		goto two
	case 2:
		goto three
	case 3:
		goto end
	}
one:
	trace += "1"
two:
	trace += "2"
	if fuel--; fuel%3 == 0 {
		goto one
	}
three:
	trace += "3"
	if fuel--; fuel > 3 {
		goto three
	} else if fuel > 0 {
		goto two
	}
end:
	return trace
}

func freshVariables() []func() int {
	var fs []func() int
	i := 0
again:
	x := i * 10
	fs = append(fs, func() int { x++; return x })
	if i++; i < 3 {
		goto again
	}
	return fs
}

func inClause(n int) string {
	s := ""
	switch {
	case n > 0:
	more:
		s += "x"
		if n--; n > 0 {
			goto more
		}
		fallthrough
	case n < -5:
		s += "y"
	default:
		s += "z"
	}
	return s
}

func main() {
	for n := 0; n < 4; n++ {
		println(crossing(n), irreducible(n), inClause(n))
	}
	for _, f := range freshVariables() {
		println(f(), f())
	}
}
