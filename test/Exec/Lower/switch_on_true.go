// A switch without a tag compares each case with true.
package main

type flag bool

func same(v any) any { return v }

func main() {
	for _, v := range []any{true, false, 1, "x", flag(true), nil, []int{}} {
		switch {
		case v:
			print("variable ")
		default:
			print("none ")
		}
		switch {
		case false, same(v):
			println("call")
		default:
			println("none")
		}
	}
}
