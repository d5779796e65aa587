// Loops that move structs between variables, elements, fields and maps, and
// change them there. They bring out share-structs and elide-copies.

package main

// declareRecords returns a statement that runs one such loop.
func (g *generator) declareRecords() string {
	t, name := g.globalName("Record"), g.globalName("records")
	g.declare("type %s struct{ x, y int }", t)
	g.declare("type %[1]sPair struct {\nl, r %[1]s\nboth [2]%[1]s\n}", t)
	g.declare("var %[1]sFixed, %[1]sGlobal = %[1]s{1, 2}, %[1]s{3, 4}", t)
	g.declare("func (r %[1]s) step(n int) %[1]s {\nr.x += n\nreturn r\n}", t)
	g.declare("func (r %[1]s) same() %[1]s { return r }", t)
	g.declare("func (r %[1]s) store(s []%[1]s) { s[1] = r }", t)
	g.declare("func (r *%s) sum() int { return r.x*3 + r.y }", t)
	g.declare("func (r *%s) bump() { r.y++ }", t)
	g.declare("func (r *%[1]s) after(s []%[1]s) int {\ns[0] = %[1]s{9, 9}\nreturn r.x\n}", t)

	index := func() string { return g.oneOf("0", "1", "i", "1-i") }
	place := func() string {
		return g.oneOf("a["+index()+"]", "b["+index()+"]", "v", "p.l", "q.r", "pairs["+index()+"].l",
			"p.both["+index()+"]", t+"Global")
	}
	value := func() string {
		return g.oneOf(place(), place(), place(), place()+".step(i+1)", place()+".same()", "m[i]", t+"Fixed", t+"{h & 7, i}")
	}
	move := func() string {
		v, w := place(), place()
		return g.oneOf(
			v+" = "+value(),
			v+", "+w+" = "+w+", "+v,
			"a = append(a[:2:2], "+value()+")",
			"copy("+g.oneOf("a, b", "b, a", "a[1:], a", "p.both[:], a")+")",
			"m[i] = "+value(),
			g.oneOf("p", "q", "pairs[i]")+" = "+g.oneOf("p", "q", "pairs[1-i]", t+"Pair{l: "+value()+", r: "+value()+"}"),
			"{\nold := "+value()+"\n"+v+" = "+value()+"\nh += old.sum()\n"+w+" = old\n}",
			"for _, r := range b {\nr.store(a)\n}",
			"if r, ok := m[i]; ok {\n"+v+" = r\n}")
	}
	change := func() string {
		v := place()
		return g.oneOf(v+".x += i + 1", v+".y = "+value()+".x", "h += "+v+".sum()", v+".bump()",
			"{\nn := "+v+".after(a)\nh += n\n}", "{\nr := "+value()+"\nr.bump()\n"+v+" = r\nr.x++\nh += r.x\n}",
			"func() {\ndefer "+value()+".step(1)\n}()", "clear(b[:1])")
	}
	var inner, outer []string
	for range 8 {
		inner = append(inner, move())
	}
	for range 3 {
		outer = append(outer, change(), move())
	}
	g.declare("func %s() {\nh, m := 0, map[int]%[2]s{}\na, b, pairs := []%[2]s{{5, 6}, {7, 8}}, make([]%[2]s, 2), make([]%[2]sPair, 2)\n"+
		"var v %[2]s\nvar p, q %[2]sPair\nfor i := range 2 {\nfor range 2 {\nfor i := range 2 {\n_ = i\n%s\n}\n}\n%s\n"+
		"for _, r := range append([]%[2]s{v, p.l, q.r, p.both[0], q.both[1], pairs[0].l, pairs[1].l, m[i], %[2]sFixed, %[2]sGlobal, b[0], b[1]}, a...) {\n"+
		"h = (h*31 + r.x*7 + r.y) & 0xffffff\n}\n}\nprintln(%[5]q, h)\n}",
		name, t, lines(inner...), lines(outer...), g.name("#"))
	return "attempt(" + name + ")"
}
