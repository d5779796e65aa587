// Loops that update slices through pointers, lend them to functions and pass
// them over a channel. They bring out reuse-headers, run-alone and compare-sentinels.

package main

// declarePile returns a statement that runs one such loop.
func (g *generator) declarePile() string {
	t, name := g.globalName("Pile"), g.globalName("pile")
	g.declare("type %s []int", t)
	g.declare("func (p *%[1]s) push(x int) { *p = append(*p, x) }", t)
	g.declare("func (p *%[1]s) pop() { *p = (*p)[:max(len(*p)-1, 1)] }", t)
	g.declare("func (p %[1]s) top() int { return p[len(p)-1] }", t)
	g.declare("func (p %[1]s) same() %[1]s { return p }", t)
	g.declare("func (p %[1]s) sizeAfter(q *%[1]s) int {\nq.push(1)\nreturn len(p)\n}", t)
	g.declare("func (p %[1]s) with(x int) %[1]s { return append(p, x) }", t)
	g.declare("func (p %[1]s) padded(q %[1]s) %[1]s {\nfor range 2 {\np = p.with(len(q))\n}\nreturn p[:len(p)-1]\n}", t)
	g.declare("type %[1]sHolder struct{ items %[1]s }", t)

	place := func() string { return g.oneOf("a", "b", "s.items", "(*p)") }
	statement := func() string {
		v, w := place(), place()
		return g.oneOf(
			v+".push("+g.oneOf("i", "-i", "math.MaxInt", "math.MinInt", w+".top()", "len("+w+")")+")",
			v+" = append("+v+", i, len("+w+"))",
			v+".pop()",
			v+" = "+g.oneOf(v, w)+g.oneOf(".with(i)", ".with(1).with(2)", ".padded("+w+")"),
			"{\nc := "+v+"\nfor range 2 {\nc = append(c.with(i), 3).padded("+g.oneOf("c", "nil")+")\nkept = append(kept, c)\n}\n}",
			"p = &"+v,
			v+" = "+w+g.oneOf("", ".same()", "[:]"),
			"kept = append(kept, "+v+")",
			"{\nold := "+v+"\nn := old.sizeAfter(&"+w+")\nh += n\n}",
			"{\nqueue <- "+v+"\n"+w+".push(i)\nh += len(<-queue)\n}",
			"if x := "+v+".top(); x "+g.oneOf("<", ">=", "!=")+" least {\nleast = "+g.oneOf("x", "min(x, least)", "max(x, -i)")+"\n}")
	}
	var body []string
	for range 8 {
		body = append(body, statement())
	}
	g.declare("func %s() {\nkept = nil\nh, least, queue := 0, math.MaxInt, make(chan %s, 1)\n"+
		"a, b := make(%[2]s, 1, 40), %[2]s{1, 2}\ns, p := &%[2]sHolder{a}, &b\n"+
		"for range 2 {\nfor i := range 2 {\nfor range 2 {\na.push(i)\np.push(h)\np.pop()\n}\n%s\n}\n}\n"+
		"println(%q, h, least, len(queue), hashInts(a, b, s.items, *p), hashInts(kept...))\n}",
		name, t, lines(body...), g.name("#"))
	return "attempt(" + name + ")"
}
