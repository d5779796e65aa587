// Branches, loops, jumps and deferred calls.

package main

import (
	"fmt"
	"math/big"
)

type loop struct {
	label  string
	isUsed bool
}

// compound returns a statement that contains others.
func (g *generator) compound() string {
	g.depth--
	defer func() { g.depth++ }()
	switch roll := g.IntN(23); {
	case roll < 4:
		return g.ifStatement()
	case roll < 8:
		return g.countedLoop()
	case roll < 11:
		return g.rangeLoop()
	case roll < 13:
		return g.switchStatement()
	case roll < 14:
		return g.typeSwitch()
	case roll < 16:
		return g.gotoStatement()
	case roll < 17:
		return g.capturingLoop()
	case roll < 18:
		return g.closure() + "()"
	case roll < 21:
		return g.arithmeticLoop()
	}
	return "defer " + g.closure() + "()"
}

func (g *generator) block() string { return "{\n" + g.statements(1+g.IntN(3)) + "\n}" }

// repeated writes code that runs up to n times.
func (g *generator) repeated(n int, write func() string) string {
	g.repeats *= n
	defer func() { g.repeats /= n }()
	return write()
}

// jump leaves the current block. Its label, if any, counts as used.
func (g *generator) jump() string {
	switch {
	case len(g.labels) > 0 && g.chance(50):
		return "goto " + pick(g, g.labels)
	case len(g.loops) > 0 && g.chance(45):
		return g.oneOf("break", "continue")
	case len(g.loops) > 0 && g.chance(85):
		target := pick(g, g.loops)
		target.isUsed = true
		return g.oneOf("break ", "continue ") + target.label
	}
	return "return " + g.exprs(g.results, 1)
}

func (g *generator) ifStatement() string {
	text := "if " + g.condition(2) + " " + g.block()
	switch g.IntN(5) {
	case 0:
		return text + " else " + g.ifStatement()
	case 1, 2:
		return text + " else " + g.block()
	}
	return text
}

// loopStatement completes a loop whose header declares vars.
func (g *generator) loopStatement(header string, iterations int, vars ...variable) string {
	l := &loop{label: g.name("L")}
	g.loops = append(g.loops, l)
	body := g.scoped(func() string {
		g.vars = append(g.vars, vars...)
		return g.repeated(iterations, func() string { return g.statements(1 + g.IntN(3)) })
	})
	g.loops = g.loops[:len(g.loops)-1]

	text := "for " + header + " {\n" + body + "\n}"
	if l.isUsed {
		return l.label + ":\n" + text
	}
	return text
}

// countedLoop counts up or down, often across an edge or through a wraparound.
func (g *generator) countedLoop() string {
	t, n := g.typeWhere((*goType).isInteger), 1+g.IntN(4)
	counter := variable{name: g.name("i"), typ: t, readOnly: true}
	first := g.integer(t)
	step, compare, distance := "++", "<", int64(n)
	if g.chance(30) {
		step, compare, distance = "--", ">", -distance
	}
	last := new(big.Int).Add(first, big.NewInt(distance))
	if wrapped := t.wrap(last); wrapped.Cmp(last) != 0 {
		last, compare = wrapped, "!="
	}
	header := fmt.Sprintf("%s := %s(%s); %[1]s %[4]s %[5]s; %[1]s%[6]s", counter.name, t, first, compare, last, step)
	return g.loopStatement(header, n, counter)
}

// arithmeticLoop runs long enough for a value to grow through every width. Its
// variables are local and never escape, so an optimiser can reason about them.
func (g *generator) arithmeticLoop() string {
	t, counter := g.typeWhere((*goType).isInteger), g.name("i")
	a, b := g.name("a"), g.name("a")
	operand := func() string {
		return g.oneOf(a, b, t.name+"("+counter+")", fmt.Sprint(1+g.IntN(9)), g.constant(t))
	}
	step := func(int) string {
		v := g.oneOf(a, b)
		op := g.oneOf("+", "+", "-", "*", "*", "^", "&", "|")
		text := fmt.Sprintf("%s = %s %s %s", v, g.oneOf(a, b), op, operand())
		if g.chance(35) {
			op = g.oneOf("<<", ">>", "/", "%")
			text = fmt.Sprintf("%s = %s%s%s + %s", v, g.oneOf(a, b), op, g.rightOperand(t, op, 0), operand())
		}
		if g.chance(35) {
			return fmt.Sprintf("if %s %s %s {\n%s\n}", g.oneOf(a, b), g.oneOf("<", "<=", ">", ">="), operand(), text)
		}
		return text
	}
	return lines("{",
		fmt.Sprintf("%s, %s := %s(%d), %s", a, b, t, g.IntN(4), g.expr(t, 0)),
		fmt.Sprintf("for %s := 0; %[1]s < %d; %[1]s++ {", counter, 1+g.IntN(100)),
		joinEach(make([]int, 2+g.IntN(4)), "\n", step), "}",
		g.trace(t, a), g.trace(t, b), "}")
}

func (g *generator) rangeLoop() string {
	key := variable{name: g.name("k"), typ: intType}
	if p, ok := g.placeOfKind(arrayKind, sliceKind, stringKind); ok && g.chance(70) {
		value := variable{name: g.name("e"), typ: p.typ.elem}
		if p.typ.kind == stringKind {
			value.typ = runeType
		} else if p.typ.kind == arrayKind && g.chance(30) {
			p.text = "&" + p.text
		}
		return g.loopStatement(fmt.Sprintf("%s, %s := range %s", key.name, value.name, p.text), 8, key, value)
	}
	count := g.index("5")
	return g.loopStatement(key.name+" := range "+g.oneOf(count, "upTo("+count+")"), 4, key)
}

// capturingLoop makes closures over each iteration's variable, and then calls
// them.
func (g *generator) capturingLoop() string {
	list, counter := g.name("fs"), g.name("i")
	body := g.scoped(func() string {
		g.vars = append(g.vars, variable{name: counter, typ: intType, readOnly: true})
		return fmt.Sprintf("%s = append(%[1]s, %s)", list, g.repeated(3, g.closure))
	})
	return fmt.Sprintf("var %s []func()\nfor %s := 0; %[2]s < 3; %[2]s++ {\n%s\n}\nfor _, f := range %[1]s {\nf()\n}",
		list, counter, body)
}

func (g *generator) closure() string {
	defer g.enter(frame{depth: g.depth, repeats: g.repeats, cost: g.cost})()
	return "func() " + g.block()
}

func (g *generator) switchStatement() string {
	t := g.typeWhere((*goType).isInteger)
	hasTag, n := g.chance(70), 2+g.IntN(3)
	text := "switch {\n"
	if hasTag {
		text = "switch " + g.value(t, 2) + " & 7 {\n"
	}
	values, defaultAt := g.Perm(8), g.IntN(n+1)
	for i := range n {
		switch {
		case i == defaultAt:
			text += "default:\n"
		case !hasTag:
			text += "case " + g.condition(1) + ":\n"
		case g.chance(20):
			text += "case " + g.value(t, 1) + " & 7:\n"
		default:
			text += fmt.Sprintf("case %d, %d:\n", values[2*i], values[2*i+1])
		}
		text += g.statements(1+g.IntN(2)) + "\n"
		if i < n-1 && g.chance(25) {
			text += "fallthrough\n"
		}
	}
	return text + "}"
}

func (g *generator) typeSwitch() string {
	subject := g.dynamicValue(1)
	if p, ok := g.placeOfKind(interfaceKind); ok {
		subject = p.text
	}
	name := g.name("t")
	text := fmt.Sprintf("switch %s := any(%s).(type) {\n", name, subject)
	for _, t := range g.receivers[:min(len(g.receivers), 3)] {
		v, star := variable{name: name, typ: t}, ""
		if t.mutates {
			v.name, star = "(*"+name+")", "*"
		}
		text += "case " + star + t.name + ":\n" + g.scoped(func() string {
			g.vars = append(g.vars, v)
			return g.statement()
		}) + "\n"
	}
	return text + "}"
}

// gotoStatement jumps forward, backward, or into the middle of a loop.
func (g *generator) gotoStatement() string {
	var skip, skipped string
	if g.chance(70) {
		label := g.name("L")
		skip = "if " + g.condition(1) + " {\ngoto " + label + "\n}"
		g.labels = append(g.labels, label)
		skipped = g.repeated(3, g.block) + "\n" + label + ":"
		g.labels = g.labels[:len(g.labels)-1]
	}
	tail := g.repeated(3, g.block)
	if skip != "" && g.chance(40) {
		return lines("{", skip, skipped, tail, "}")
	}
	top, count := g.name("L"), g.name("n")
	again := fmt.Sprintf("if %s++; %[1]s < 3 {\ngoto %s\n}", count, top)
	return lines("{", count+" := 0", skip, top+":", skipped, tail, again, "}")
}
