// Go's compiler does not follow a generic type's methods when it orders
// initialisers.
package main

type Generic[T any] struct{}
type Plain struct{}

func (Generic[T]) get() int { return late }
func (Plain) get() int      { return late }

func five() int {
	println("five")
	return 5
}

var viaGeneric = Generic[int]{}.get()
var viaPlain = Plain{}.get()
var late = five()

func main() { println(viaGeneric, viaPlain, late) }
