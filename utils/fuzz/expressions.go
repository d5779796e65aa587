// Expressions of a wanted type.

package main

import "fmt"

// expr returns an operand of type t with at most depth levels of operators.
func (g *generator) expr(t *goType, depth int) string {
	if t.isBasic() && g.chance(25) {
		return g.constant(t)
	}
	return g.value(t, depth)
}

func (g *generator) exprs(types []*goType, depth int) string {
	return joinEach(types, ", ", func(t *goType) string { return g.expr(t, depth) })
}

// value is like expr, but never returns a constant: an operation on constants
// does not compile if it overflows.
func (g *generator) value(t *goType, depth int) string {
	if depth <= 0 || g.chance(15) || !t.isBasic() && g.chance(50) {
		if p, ok := g.readable(t); ok {
			return p.text
		}
	}
	if depth > 0 && g.chance(15) {
		if text, ok := g.lookupOrCall(t, depth-1); ok {
			return text
		}
	}
	switch t.kind {
	case intKind:
		return g.integerValue(t, depth-1)
	case floatKind:
		return g.floatValue(t, depth-1)
	case boolKind:
		return g.condition(depth - 1)
	case stringKind:
		return g.stringValue(depth - 1)
	}
	return g.composite(t, depth-1)
}

func (g *generator) lookupOrCall(t *goType, depth int) (string, bool) {
	if m, ok := g.placeWhere(func(p place) bool { return p.typ.kind == mapKind && p.typ.elem == t }); ok {
		return g.entry(m), true
	}
	if g.noCalls {
		return "", false
	}
	for _, f := range g.pure {
		if f.results[0] == t && g.chance(70) {
			return fmt.Sprintf("%s(%s)", f.name, g.exprs(f.params, depth)), true
		}
	}
	if t == g.methodType {
		receiver, ok := g.placeWhere(func(p place) bool { return p.typ.hasMethods || p.typ.kind == interfaceKind })
		return receiver.text + ".Get()", ok
	}
	return "", false
}

func (g *generator) entry(m place) string { return m.text + "[" + g.expr(m.typ.key, 0) + "]" }

// operands returns two operands, of which at most one is a constant.
func (g *generator) operands(t *goType, depth int) (x, y string) {
	x, y = g.value(t, depth), g.expr(t, depth)
	if g.chance(25) {
		return y, x
	}
	return x, y
}

// rightOperand returns an operand with which op cannot panic.
func (g *generator) rightOperand(t *goType, op string, depth int) string {
	switch {
	case op == "<<" || op == ">>":
		count := pick(g, integerTypes)
		switch {
		case g.chance(50):
			return fmt.Sprint(max(pick(g, edges)+g.IntN(3)-1-g.IntN(2)*g.IntN(t.bits), 0))
		case count.signed || g.chance(80):
			return fmt.Sprintf("(%s & %s)", g.value(count, depth), g.oneOf("7", "31", "63", "127"))
		}
		return g.value(count, depth)
	case t.isInteger() && (op == "/" || op == "%"):
		if n := g.integer(t); n.Sign() != 0 && g.chance(50) {
			return n.String()
		}
		return fmt.Sprintf("(%s | %s)", g.value(t, depth), g.oneOf("1", "2"))
	case op == "/":
		return g.value(t, depth)
	}
	return g.expr(t, depth)
}

var integerOperators = []string{"+", "+", "-", "-", "*", "*", "/", "%", "&", "|", "^", "&^", "<<", ">>"}

func (g *generator) integerValue(t *goType, depth int) string {
	switch roll := g.IntN(24); {
	case depth < 0 || roll < 4:
		return fmt.Sprintf("%s(%s)", t, g.value(pick(g, integerTypes), depth))
	case roll < 6:
		return fmt.Sprintf("(%s%s)", g.oneOf("-", "^"), g.value(t, depth))
	case roll < 7:
		low, high := t.bounds()
		return fmt.Sprintf("%s(within(%s, %s, %s))", t, g.value(pick(g, floatTypes), depth), low, high)
	case roll < 8:
		x, y := g.operands(t, depth)
		return fmt.Sprintf("%s(%s, %s)", g.oneOf("min", "max"), x, y)
	case roll < 9:
		p, _ := g.placeOfKind(sliceKind, mapKind, stringKind)
		return fmt.Sprintf("%s(len(%s))", t, p.text)
	case roll < 11:
		return fmt.Sprintf("(%s %s %s)", g.constant(t), g.oneOf("+", "-", "*", "&"), g.value(t, depth))
	}
	op := pick(g, integerOperators)
	return fmt.Sprintf("(%s %s %s)", g.value(t, depth), op, g.rightOperand(t, op, depth))
}

func (g *generator) floatValue(t *goType, depth int) string {
	switch roll := g.IntN(10); {
	case depth < 0 || roll < 2:
		return fmt.Sprintf("%s(%s)", t, g.value(pick(g, integerTypes), depth))
	case roll < 3:
		return fmt.Sprintf("%s(%s)", t, g.value(pick(g, floatTypes), depth))
	case roll < 4:
		return fmt.Sprintf("(-%s)", g.value(t, depth))
	case roll < 5:
		x, y := g.operands(t, depth)
		return fmt.Sprintf("%s(%s, %s)", g.oneOf("min", "max"), x, y)
	}
	// The conversion keeps Go from fusing this operation with the next.
	op := g.oneOf("+", "-", "*", "/")
	return fmt.Sprintf("%s(%s %s %s)", t, g.value(t, depth), op, g.rightOperand(t, op, depth))
}

func (g *generator) condition(depth int) string {
	switch roll := g.IntN(10); {
	case depth > 0 && roll < 2:
		return fmt.Sprintf("(%s %s %s)", g.condition(depth-1), g.oneOf("&&", "||"), g.condition(depth-1))
	case depth > 0 && roll < 3:
		return "(!" + g.value(boolType, depth-1) + ")"
	case roll < 5:
		x, y := g.operands(g.typeWhere((*goType).isComparable), depth-1)
		return fmt.Sprintf("(%s %s %s)", x, g.oneOf("==", "!="), y)
	}
	// Comparing a variable is what teaches an optimiser its range.
	v := g.variableWhere(func(t *goType) bool { return t.isBasic() && t != boolType })
	x, y := v.name, g.constant(v.typ)
	if g.chance(50) {
		x, y = g.operands(v.typ, depth)
	}
	return fmt.Sprintf("(%s %s %s)", x, g.oneOf("<", "<=", ">", ">=", "!="), y)
}

func (g *generator) stringValue(depth int) string {
	s, _ := g.readable(stringType)
	switch g.IntN(6) {
	case 0:
		return "string(" + g.value(runeType, depth) + ")"
	case 1:
		return fmt.Sprintf("string([]%s(%s))", g.oneOf("byte", "rune"), s.text)
	case 2:
		cut := g.index("len(" + s.text + ")+1")
		return s.text + g.oneOf("["+cut+":]", "[:"+cut+"]")
	}
	return fmt.Sprintf("shorten(%s + %s)", s.text, g.expr(stringType, depth))
}

func (g *generator) composite(t *goType, depth int) string {
	elements := func(n int) string {
		return joinEach(make([]int, n), ", ", func(int) string { return g.expr(t.elem, depth) })
	}
	switch t.kind {
	case arrayKind:
		if t.isPlain() && g.chance(25) {
			return fmt.Sprintf("(%s{%d: %s})", t, g.IntN(t.length), elements(1))
		}
		return fmt.Sprintf("(%s{%s})", t, elements(t.length))
	case structKind:
		var values string
		for _, f := range t.fields {
			if !f.typ.isPlain() || g.chance(75) {
				values += f.name + ": " + g.expr(f.typ, depth) + ", "
			}
		}
		return fmt.Sprintf("(%s{%s})", t, values)
	case pointerKind:
		return g.address(t.elem, depth)
	case sliceKind:
		whole, ok := g.placeWhere(func(p place) bool {
			return p.typ == t || p.typ.kind == arrayKind && p.typ.elem == t.elem && p.addressable
		})
		if ok && g.chance(60) {
			cut := g.index("len(" + whole.text + ")")
			return whole.text + g.oneOf("[:]", "["+cut+":]", "[:"+cut+"+1]", "[:1:1]", "[:cap("+whole.text+")]")
		}
		if t.elem.isPlain() && g.chance(30) {
			return fmt.Sprintf("make(%s, %d, %d)", t, 1+g.IntN(3), 3+g.IntN(4))
		}
		return fmt.Sprintf("(%s{%s})", t, elements(1+g.IntN(3)))
	case mapKind:
		return fmt.Sprintf("(%s{%s: %s})", t, g.expr(t.key, depth), elements(1))
	case funcKind:
		return g.functionValue(t)
	}
	return fmt.Sprintf("%s(%s)", t, g.dynamicValue(depth))
}

func (g *generator) address(t *goType, depth int) string {
	if p, ok := g.writable(t); ok && g.chance(80) {
		return "(&" + p.text + ")"
	}
	if t.kind == structKind && g.chance(50) {
		return "(&" + g.composite(t, depth) + ")"
	}
	return "new(" + g.expr(t, depth) + ")"
}

// dynamicValue returns something that implements the program's interface.
func (g *generator) dynamicValue(depth int) string {
	t := pick(g, g.receivers)
	if t.mutates || g.chance(30) {
		return g.address(t, depth)
	}
	return g.expr(t, depth)
}

func (g *generator) functionValue(t *goType) string {
	defer g.enter(frame{results: []*goType{t.elem}, isLeaf: true, noCalls: g.noCalls})()
	param, body := g.bind(g.name("p"), t.elem), ""
	if g.chance(70) {
		p, _ := g.placeOfKind(intKind)
		body = g.update(p) + "\n"
	}
	return fmt.Sprintf("func(%s %s) %[2]s {\n%sreturn %s\n}", param, t.elem, body, g.expr(t.elem, 2))
}
