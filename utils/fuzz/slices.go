// Loops that keep updating and sharing a few slices. They bring out the passes
// that reuse headers, hoist rows, split results and widen hashes.

package main

import "fmt"

// A churn writes one such loop, with the functions that it calls.
type churn struct {
	*generator
	holder, global string
	functions      []string
}

// declareChurn returns a statement that runs a new churn.
func (g *generator) declareChurn() string {
	c := &churn{generator: g, holder: g.globalName("Holder"), global: g.globalName("list")}
	g.declare("type %s struct { items, spare []int }", c.holder)
	g.declare("var %s = make([]int, 2, 40)", c.global)
	const locals = "b, table, h := make([]int, 3, 40), [][]int{make([]int, 3), {4, 5, 6}, {7, 8}}, n\n_, _, _ = b, table, h\n"
	for range 2 {
		name := g.globalName("change")
		g.declare("func %s(a []int, s *%s, n int) ([]int, int, bool) {\n"+locals+
			"if n == 3 {\nreturn %s, %s, false\n}\nfor i := range 2 {\n_ = i\n%s\n}\nreturn %s, h, %s > 2\n}",
			name, c.holder, c.slice(), c.number(), c.statements(3), c.slice(), c.number())
		c.functions = append(c.functions, name)
	}
	name := g.globalName("churn")
	g.declare("func %s() {\nkept = nil\na, s := make([]int, 2, 40), &%s{make([]int, 4, 5), %s}\n"+
		"for n := range 4 {\n"+locals+"for i := range 3 {\n_ = i\n%s\n}\nprintln(%q, h, hashInts(a, b), hashInts(table...))\n}\n"+
		"println(%q, hashInts(s.items, s.spare, %[3]s), hashInts(kept...))\n}",
		name, c.holder, c.global, c.statements(8), g.name("#"), g.name("#"))
	return "attempt(" + name + ")"
}

func (c *churn) variable() string { return c.oneOf("a", "a", "b", "s.items", "s.items", c.global) }

func (c *churn) slice() string {
	v := c.variable()
	return c.oneOf(v, v, v+"[:]", "s.spare", fmt.Sprintf("append(%s, n)", v))
}

func (c *churn) number() string {
	v := c.variable()
	return c.oneOf("n", "len("+v+")", "len("+v+")", "h>>60", "table[n&1][n%3]")
}

func (c *churn) statements(count int) string {
	var list []string
	for range count {
		list = append(list, c.statement())
	}
	return lines(list...)
}

func (c *churn) statement() string {
	v := c.variable()
	switch c.IntN(20) {
	case 0, 1:
		return fmt.Sprintf("if len(%[1]s) > 1 {\n%[1]s = %[1]s[%s]\n}", v, c.oneOf("1:", ":1", ":len("+v+")-1", "1:2"))
	case 2:
		return fmt.Sprintf("if len(%s) < 30 {\n%[1]s = append(%[1]s, %[2]s[:min(len(%[2]s), 2)]...)\n}", v, c.variable())
	case 3:
		return fmt.Sprintf("if i == 1 {\n%s = %s\n}", c.oneOf(v, "s.spare", "table[2]"), c.slice())
	case 4:
		return fmt.Sprintf("kept = append(kept, %s)", c.slice())
	case 5:
		return c.oneOf("*s = "+c.holder+"{a, b}", "{\nold := *s\ns.items = append(s.items, i)\nh += len(old.items)\n}",
			"for _, x := range "+v+"[:1] {\n"+v+" = append("+v+", x)\n}", "a, b = b, a")
	case 6, 7:
		return fmt.Sprintf("table[n&1][i] += table[%s][%s]", c.oneOf("0", "1", "n&1", "n%3"), c.oneOf("i", "1"))
	case 8:
		return c.oneOf("table[0], table[1] = table[1], table[0]", v+"[0] += i")
	case 9, 10:
		return fmt.Sprintf("h = %s %s %s", c.oneOf("h*1000003", "h<<29 + h", "(h ^ h<<17) * 33"), c.oneOf("+", "^"), c.number())
	case 11, 12:
		if len(c.functions) != 0 {
			return fmt.Sprintf("if list, more, ok := %s(%s, s, n); ok {\n%s = list\nh += more\n}", pick(c.generator, c.functions), c.slice(), v)
		}
	}
	return fmt.Sprintf("%[1]s = append(%[1]s, %s)", v, c.number())
}
