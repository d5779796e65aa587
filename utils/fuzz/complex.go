// Loops of complex arithmetic, which the compiler writes out in floats, on
// elements that change in place.

package main

import "fmt"

// A spiral writes one such loop. Its values are small integers, which are exact
// whether or not Go fuses their operations.
type spiral struct {
	*generator
	typ string
}

// declareSpiral returns a statement that runs a new spiral.
func (g *generator) declareSpiral() string {
	k := &spiral{g, g.oneOf("complex128", "complex64")}
	var body []string
	for range 8 {
		body = append(body, k.update(), fmt.Sprintf("println(%q, int(real(%s)), int(imag(%s)))", g.name("#"), k.expr(1), k.variable()))
	}
	name := g.globalName("spiral")
	g.declare(`func %s() {
for n := range 3 {
z, w, shared := %[2]s(1+2i), %[2]s(complex(float64(n), -1)), %[2]s(1i)
s, a := []%[2]s{z, z, 2}, [2]%[2]s{w}
b, p, r := a, &s[1], struct{ c %[2]s }{w}
same := func(c %[2]s) %[2]s { return c + shared - shared }
_, _, _, _ = b, p, r, same
%s
}
}`, name, k.typ, lines(body...))
	return name + "()"
}

func (k *spiral) variable() string {
	return k.oneOf("z", "z", "w", "w", "shared", "s[0]", "s[n]", "a[n&1]", "b[0]", "(*p)", "r.c")
}

// expr at most doubles the bounds of its operands, as each product is by a unit.
func (k *spiral) expr(depth int) string {
	if depth == 0 {
		return k.variable()
	}
	of := func() string { return k.expr(depth - 1) }
	switch k.IntN(7) {
	case 0:
		return fmt.Sprintf("(%s * %s)", of(), k.oneOf("1i", "-1", k.typ+"(complex(float32(n&1), float32(n&1-1)))"))
	case 1:
		return fmt.Sprintf("(-%s)", of())
	case 2:
		return fmt.Sprintf("complex(imag(%s), real(%s))", of(), of())
	case 3:
		return fmt.Sprintf("%s(%s(%s))", k.typ, k.oneOf("complex64", "complex128"), of())
	case 4:
		return fmt.Sprintf("same(%s)", of())
	}
	return fmt.Sprintf("(%s %s %s)", of(), k.oneOf("+", "-"), of())
}

func (k *spiral) update() string {
	switch k.IntN(6) {
	case 0:
		return k.oneOf("a = b", "b = a", "copy(s, a[:])", "copy(s[1:], s)", "clear(s[:1])", "s = append(s[:2], z)", "p = &a[1]")
	case 1:
		return fmt.Sprintf("z, %s = %s, %s", k.oneOf("w", "s[n]", "a[0]"), k.expr(2), k.expr(1))
	}
	return fmt.Sprintf("%s %s %s", k.variable(), k.oneOf("=", "+=", "-="), k.expr(2))
}
