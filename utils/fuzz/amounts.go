// Loops that use int64 and uint64 as ordinary numbers, which the compiler keeps
// in the form of an int. Large values come in where it cannot see them.

package main

import "fmt"

// A tally writes one such loop, with the functions that it calls.
type tally struct {
	*generator
	named, record, global, edge, pair string
	functions                         []string
}

// declareTally returns a statement that runs a new tally.
func (g *generator) declareTally() string {
	k := &tally{generator: g, named: g.globalName("Amount"), record: g.globalName("Record"),
		global: g.globalName("total"), edge: g.globalName("edge"), pair: g.globalName("pair")}
	g.declare("type %s int64", k.named)
	g.declare("func (m %[1]s) twice() %[1]s { return m + m }", k.named)
	g.declare("type %s struct { u uint64; i int64; m %s; %s bool }", k.record, k.named, g.globalName("only"))
	g.declare("var %[1]su, %[1]si, %[1]sm = uint64(3), int64(-4), %s(5)", k.global, k.named)
	g.declare("var %[1]sku, %[1]ski, %[1]skm = map[int64]uint64{}, map[uint64]int64{1: 2}, map[%[2]s]%[2]s{}", k.global, k.named)
	g.declare("var %s = func(bits, offset int) int { return 1<<bits + offset }", k.edge)
	g.declare("func %s(a uint64, b int64) (int64, uint64) { return b*3 - 1, a/3 + 7 }", k.pair)
	const locals = "ub, ib, mb, v := ua+1, ia-5, ma*2, *s\n_, _, _, _ = ub, ib, mb, v\n"
	for range 2 {
		name, t := g.globalName("step"), k.someType()
		g.declare("func %s(ua uint64, ia int64, ma %s, s *%s, n int) %s {\n"+locals+"%s\nreturn %s\n}",
			name, k.named, k.record, t, k.update(true), k.expr(t, 2))
		k.functions = append(k.functions, name)
	}

	var body []string
	for range 8 {
		form := g.oneOf("%s", "%s", "int(%s)", "uint(%s)", "int32(%s)", "bits(float64(%s))", "bits(float32(%s))")
		body = append(body, k.update(false),
			fmt.Sprintf("println(%q, "+form+")", g.name("#"), k.expr(k.someType(), 1)))
	}
	name := g.globalName("tally")
	g.declare("func %s() {\nua, ia, ma := %s, %s, %s\ns := &%s{u: ua, m: ma}\n"+locals+"for n := range 4 {\n_ = n\n%s\n}\n%s\n}",
		name, k.boundary("uint64"), k.boundary("int64"), k.boundary(k.named), k.record, lines(body...),
		fmt.Sprintf("println(%q, ua, ub, ia, ib, ma, mb, s.u, s.i, s.m, v == *s, any(v) == any(*s))", g.name("#")))
	return name + "()"
}

func (k *tally) someType() string {
	return k.oneOf("uint64", "int64", k.named)
}

func (k *tally) boundary(t string) string {
	return fmt.Sprintf("%s(%s%s(%s, %d))", t, k.oneOf("", "-"), k.edge,
		k.oneOf("0", "3", "26", "31", "32", "52", "53", "62", "63"), k.IntN(5)-2)
}

func (k *tally) variable(t string, onlyLocal bool) string {
	letter := t[:1]
	if t == k.named {
		letter = "m"
	}
	names := []string{letter + "a", letter + "b", "v." + letter}
	if !onlyLocal {
		names = append(names, "s."+letter, k.global+letter,
			k.global+map[string]string{"u": "ku[ia]", "i": "ki[ub]", "m": "km[v.m]"}[letter])
	}
	return pick(k.generator, names)
}

func (k *tally) expr(t string, depth int) string {
	if depth == 0 {
		if k.chance(25) {
			return k.boundary(t)
		}
		return k.variable(t, false)
	}
	of := func(t string) string { return k.expr(t, depth-1) }
	switch k.IntN(13) {
	case 0, 1, 2:
		return fmt.Sprintf("(%s %s %s)", of(t), k.oneOf("+", "-", "*"), of(t))
	case 3:
		return fmt.Sprintf("(%s %s %s)", of(t), k.oneOf("+", "-", "*", "&", "/", "%"), k.oneOf("1", "2", "64", "100", "4294967298"))
	case 4:
		return fmt.Sprintf("(%s %s %s)", of(t), k.oneOf("<<", ">>"), k.oneOf("1", "7", "20"))
	case 5:
		return fmt.Sprintf("(%s %s (%s*2 + 1))", of(t), k.oneOf("/", "%"), of(t))
	case 6:
		return fmt.Sprintf("%s(%s(%s))", t, k.oneOf(t, t, "int", "uint", "int32"), of(k.someType()))
	case 7:
		return fmt.Sprintf("%s(-%s)", t, of("int64"))
	case 8:
		return fmt.Sprintf("%s(%s, %s)", k.oneOf("min", "max"), of(t), of(t))
	case 9:
		return fmt.Sprintf("%s(%s.twice())", t, of(k.named))
	case 10:
		return fmt.Sprintf("((%s + %s*%s) %% 1000000007)", of(t), k.expr(t, 0), k.expr(t, 0))
	}
	if len(k.functions) == 0 {
		return of(t)
	}
	return fmt.Sprintf("%s(%s(%s, %s, %s, s, n))", t, pick(k.generator, k.functions), of("uint64"), of("int64"), of(k.named))
}

func (k *tally) update(onlyLocal bool) string {
	t := k.someType()
	switch k.IntN(7) {
	case 0:
		return fmt.Sprintf("if %s %s %s {\n%s\n}", k.expr(t, 2), k.oneOf("<", "<=", "==", "!="), k.expr(t, 1), k.update(onlyLocal))
	case 1:
		return fmt.Sprintf("ia, ub = %s(%s, %s)", k.pair, k.expr("uint64", 1), k.expr("int64", 1))
	case 2:
		return k.variable(t, onlyLocal) + k.oneOf("++", "--")
	}
	return fmt.Sprintf("%s %s %s", k.variable(t, onlyLocal), k.oneOf("=", "=", "+=", "-="), k.expr(t, 2))
}
