// RUN: goscript check -verify %s

package p

func none()           {}
func two() (int, int) { return 1, 2 }

func operands(i int, e error, m map[int]int) {
	_ = none()   // expected-error {{'none()' has no value}}
	_ = len      // expected-error {{built-in function 'len' must be called}}
	_ = int      // expected-error {{'int' is a type, not a value}}
	_ = two() + 1 // expected-error {{'two()' has 2 values where one is needed}}
	_ = *i       // expected-error {{cannot dereference 'i' of type 'int'}}
	_ = &m[0]    // expected-error {{cannot take the address of 'm[0]'}}
	_ = i.(int)  // expected-error {{'i' of type 'int' is not an interface}}
	_ = e.(int)  // expected-error {{can never hold a 'int'}} expected-note {{has no method 'Error'}}
}

func constants() {
	_ = 1 << 500 << 500 // expected-error {{constant is too large}}
	_ = 1 << 5000       // expected-error {{shift count 5000 is too large}}
	_ = int8(128)       // expected-error {{constant 128 overflows 'int8'}}
	_ = int(1.5)        // expected-error {{constant 1.5 would be truncated as 'int'}}
	_ = float32(1e39)   // expected-error {{constant 1e+39 overflows 'float32'}}
	_ = float64(1e400)  // expected-error {{constant 1e+400 overflows 'float64'}}
	_ = -uint(1)        // expected-error {{constant -1 overflows 'uint'}}
	_ = 1 << 63         // expected-error {{overflows 'int'}}
	_ = int("1")        // expected-error {{cannot convert '"1"' of type 'untyped string' to 'int'}}
	_ = 1e400 / 1e399
}

func operators(i int, f float64, s []int, u uint) {
	_ = ~i        // expected-error {{bitwise complement is '^'}}
	_ = f % f     // expected-error {{operator '%' is not defined on 'f' of type 'float64'}}
	_ = i + f     // expected-error {{mismatched types: 'i' of type 'int' and 'f' of type 'float64'}}
	_ = i / 0     // expected-error {{division by zero}}
	_ = s == s    // expected-error {{can only be compared to nil}}
	_ = nil == nil // expected-error {{operator '==' is not defined on 'nil'}}
	_ = f << 1    // expected-error {{cannot shift 'f' of type 'float64', which is not an integer}}
	f = 1 << u    // expected-error {{cannot shift '1', which takes the type 'float64' from its context}}
	_ = i << -1   // expected-error {{shift count '-1' of type 'untyped int' is negative}}
	_ = i << f    // expected-error {{shift count 'f' of type 'float64' is not an integer}}
	i = 1.0 << u
	_ = f / 0
}

func channels(i int, in <-chan int, out chan<- int) {
	<-i     // expected-error {{cannot receive from 'i' of type 'int', which is not a channel}}
	<-out   // expected-error {{which is send-only}}
	in <- 1 // expected-error {{which is receive-only}}
}

func indices(i int, a [3]int, s string) {
	_ = i[0]         // expected-error {{cannot index 'i'}}
	_ = a[i, i]      // expected-error {{more than one index}}
	_ = a[3]         // expected-error {{index 3 is out of range}}
	_ = "ab"[2]      // expected-error {{index 2 is out of range}}
	_ = i[:]         // expected-error {{cannot slice 'i'}}
	_ = s[0:1:2]     // expected-error {{cannot be sliced with three indices}}
	_ = [1]int{1}[:] // expected-error {{which is not addressable}}
	_ = a[2:1]       // expected-error {{slice index 1 is less than the earlier index 2}}
	_ = a[:3]
}
