// Lists of statements, and the simple ones.

package main

import "fmt"

// maxCost bounds the statements that the calls in one function may run.
const maxCost = 2000

// statements returns a scope of n statements.
func (g *generator) statements(n int) string {
	return g.scoped(func() string {
		return joinEach(make([]int, n), "\n", func(int) string { return g.statement() })
	})
}

// scoped ends the code that write returns by printing the variables that it
// declared, which then go out of scope.
func (g *generator) scoped(write func() string) string {
	outer := len(g.vars)
	text := write()
	for _, v := range g.vars[outer:] {
		text += "\n" + g.trace(v.typ, v.name)
	}
	g.vars = g.vars[:outer]
	return text
}

// trace prints a value after a tag by which the statement can be found.
func (g *generator) trace(t *goType, value string) string {
	switch t.kind {
	case intKind, boolKind:
	case floatKind:
		value = "bits(" + value + ")"
	default:
		value = t.hash + "(" + value + ")"
	}
	return fmt.Sprintf("println(%q, %s)", g.name("#"), value)
}

func (g *generator) statement() string {
	*g.cost += g.repeats
	if g.depth > 0 && g.chance(35) {
		return g.compound()
	}
	for {
		if text := g.trySimpleStatement(); text != "" {
			return text
		}
	}
}

// trySimpleStatement returns "" if what it picked is not possible here.
func (g *generator) trySimpleStatement() string {
	switch roll := g.IntN(100); {
	case roll < 14:
		return g.declaration()
	case roll < 28:
		p := g.target()
		return p.text + " = " + g.expr(p.typ, 3)
	case roll < 44:
		p, _ := g.placeOfKind(intKind, floatKind)
		return g.update(p)
	case roll < 50:
		return g.parallelAssignment()
	case roll < 58:
		t := g.anyType()
		return g.trace(t, g.value(t, 3))
	case roll < 65:
		return g.sliceStatement()
	case roll < 71:
		return g.mapStatement()
	case roll < 74:
		return g.typeAssertion()
	case g.isLeaf:
		return ""
	case roll < 88:
		return g.callStatement()
	case roll < 92:
		if g.chance(75) {
			return "attempt(func() {\n" + g.riskyStatement() + "\n})"
		}
		return "if " + g.condition(1) + " {\n" + g.riskyStatement() + "\n}"
	}
	return "if " + g.condition(1) + " {\n" + g.jump() + "\n}"
}

func (g *generator) declaration() string {
	t := g.anyType()
	if t.isPlain() && g.chance(10) {
		return fmt.Sprintf("var %s %s\n_ = %[1]s", g.bind(g.name("v"), t), t)
	}
	return g.define(t, g.expr(t, 3))
}

// define declares a variable, after its initialiser has been written.
func (g *generator) define(t *goType, value string) string {
	return fmt.Sprintf("%s := %s\n_ = %[1]s", g.bind(g.name("v"), t), value)
}

// update changes a number in place.
func (g *generator) update(p place) string {
	if g.chance(15) {
		return p.text + g.oneOf("++", "--")
	}
	op := g.oneOf("+", "-")
	if p.typ.isInteger() {
		op = pick(g, integerOperators)
	}
	return fmt.Sprintf("%s %s= %s", p.text, op, g.rightOperand(p.typ, op, 2))
}

func (g *generator) parallelAssignment() string {
	a := g.target()
	if b, _ := g.writable(a.typ); g.chance(50) {
		return fmt.Sprintf("%s, %s = %[2]s, %[1]s", a.text, b.text)
	}
	b := g.target()
	return fmt.Sprintf("%s, %s = %s", a.text, b.text, g.exprs([]*goType{a.typ, b.typ}, 2))
}

func (g *generator) sliceStatement() string {
	s, ok := g.placeOfKind(sliceKind)
	if !ok {
		return ""
	}
	if g.chance(30) {
		return fmt.Sprintf("copy(%s, %s)", s.text, g.value(s.typ, 1))
	}
	// A slice that grew is clipped, as its new capacity is up to the compiler.
	grown, more := g.name("s"), g.expr(s.typ.elem, 1)
	if g.chance(30) {
		more = g.value(s.typ, 1) + "..."
	}
	return fmt.Sprintf(`if %[2]s := append(%[1]s, %[3]s); len(%[2]s) <= cap(%[1]s) {
		%[1]s = %[2]s
	} else if len(%[2]s) <= 8 {
		%[1]s = %[2]s[:len(%[2]s):len(%[2]s)]
	}`, s.text, grown, more)
}

func (g *generator) mapStatement() string {
	m, ok := g.placeOfKind(mapKind)
	if !ok {
		return ""
	}
	switch roll := g.IntN(10); {
	case roll < 2:
		return fmt.Sprintf("delete(%s, %s)", m.text, g.expr(m.typ.key, 0))
	case roll < 4:
		return g.commaOK(m.typ.elem, g.entry(m))
	case roll < 7 && m.typ.elem.isNumeric():
		return g.update(place{text: g.entry(m), typ: m.typ.elem})
	}
	return g.entry(m) + " = " + g.expr(m.typ.elem, 2)
}

func (g *generator) commaOK(t *goType, value string) string {
	return fmt.Sprintf("%s, %s := %s\n_, _ = %[1]s, %[2]s",
		g.bind(g.name("v"), t), g.bind(g.name("ok"), boolType), value)
}

func (g *generator) typeAssertion() string {
	t := pick(g, g.receivers)
	return g.commaOK(t, fmt.Sprintf("any(%s).(%s)", g.dynamicValue(1), t))
}

func (g *generator) callStatement() string {
	argument := g.expr(g.methodType, 2)
	if f, ok := g.placeOfKind(funcKind); ok && g.chance(40) {
		return g.define(g.methodType, f.text+"("+argument+")")
	}
	if len(g.procedures) > 0 && g.chance(40) {
		if f := pick(g, g.procedures); *g.cost+f.cost*g.repeats < maxCost {
			*g.cost += f.cost * g.repeats
			return g.call(f)
		}
	}

	receiver, _ := g.placeWhere(func(p place) bool {
		return p.typ.kind == interfaceKind || p.typ.hasMethods && p.addressable
	})
	switch g.IntN(5) {
	case 0:
		return fmt.Sprintf("defer %s.Put(%s)", receiver.text, argument)
	case 1:
		// A method value holds on to its receiver, whatever happens next.
		method := g.name("m")
		return fmt.Sprintf("%s := %s.Put\n%[2]s = %s\n%[1]s(%[4]s)",
			method, receiver.text, g.expr(receiver.typ, 1), argument)
	}
	return fmt.Sprintf("%s.Put(%s)", receiver.text, argument)
}

// call calls a procedure, and declares variables for its results.
func (g *generator) call(f function) string {
	text := fmt.Sprintf("%s(%s)", f.name, g.exprs(f.params, 2))
	if len(f.results) == 0 {
		return text
	}
	return joinEach(f.results, ", ", func(t *goType) string { return g.bind(g.name("v"), t) }) + " := " + text
}

// riskyStatement returns a statement with one operation that may panic.
func (g *generator) riskyStatement() string {
	t := g.typeWhere((*goType).isInteger)
	small := g.oneOf("(%s & 3)", "(%s %% 5)", "(%s & 1)", "%s")
	number := fmt.Sprintf(small, g.value(t, 1))
	switch g.IntN(7) {
	case 0, 1:
		return g.trace(t, g.value(t, 1)+g.oneOf(" / ", " % ", " << ", " >> ")+number)
	case 2, 3:
		if s, ok := g.placeOfKind(sliceKind, arrayKind); ok {
			element := s.text + "[" + number + "]"
			return g.oneOf(g.trace(s.typ.elem, element), element+" = "+g.expr(s.typ.elem, 1),
				g.trace(intType, "len("+s.text+g.oneOf("["+number+":]", "[:"+number+"]")+")"))
		}
		return g.trace(byteType, g.value(stringType, 0)+"["+number+"]")
	case 4:
		t := g.anyType()
		return fmt.Sprintf("var p *%s\nif %s {\np = %s\n}\n%s", t, g.condition(1), g.address(t, 1),
			g.oneOf(g.trace(t, "*p"), "*p = "+g.expr(t, 1)))
	case 5:
		t := pick(g, g.receivers)
		return g.trace(t, fmt.Sprintf("any(%s).(%s)", g.dynamicValue(1), t))
	}
	return "panic(hashInt(" + number + "))"
}
