// RUN: goscript check --syntax-only -verify %s

package p

func _() {
	_ = x.(type) // expected-error {{use of '.(type)' outside a type switch}}
	switch (x.(type)) { // expected-error {{outside a type switch}}
	}
	switch v = x.(int); v := x.(type) {
	}
}
