// Jumps, results and defers cross the bodies of loops over functions.
package main

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		defer print("[end ", n, "]")
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func find(want int) (int, string) {
	for i := range upTo(3) {
		for j := range upTo(4) {
			if i*4+j == want {
				return i, "found"
			}
		}
	}
	return -1, "missing"
}

func jumps() {
outer:
	for k := 0; k < 3; k++ {
	rows:
		for i := range upTo(3) {
			defer print("(", k, i, ")")
			for j := range upTo(2) {
				switch {
				case k == 0 && i == 0:
					continue rows
				case k == 0:
					continue outer
				case k == 1 && j == 1:
					break rows
				case k == 2:
					goto done
				}
			}
		}
	}
	print("unreached")
done:
	print("done")
}

func report(f func()) {
	defer func() { println(recover().(error).Error()) }()
	f()
}

func main() {
	println(find(5))
	println(find(50))
	jumps()
	println()
	report(func() {
		for range func(yield func() bool) { yield(); yield() } {
			break
		}
	})
	report(func() {
		for range func(yield func() bool) { defer func() { recover() }(); yield() } {
			panic("lost")
		}
	})
}
