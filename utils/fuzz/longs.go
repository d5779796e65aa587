// Loops that are dense in 64-bit arithmetic. The rest of the generator seldom
// has enough of it in one place for the compiler to split values into halves.

package main

import (
	"fmt"
	"slices"
)

// A kernel writes one such loop, with the functions that it calls.
type kernel struct {
	*generator
	state, global, pair string
	functions           []string
}

var longTypes = []string{"uint64", "int64"}

// declareKernel returns a statement that runs a new kernel.
func (g *generator) declareKernel() string {
	k := &kernel{generator: g, state: g.globalName("State"), global: g.globalName("long"), pair: g.globalName("pair")}
	g.declare("type %s struct { u uint64; i int64 }", k.state)
	g.declare("var %[1]su, %[1]si = %s, %s", k.global, k.constant("uint64"), k.constant("int64"))
	g.declare("var %[1]ssu, %[1]ssi = []uint64{9, 1 << 63, 5}[1:], []int64{-3, 1 << 40}", k.global)
	g.declare("var %[1]sau, %[1]sai = [3]uint64{1 << 32, 7}, &[20]int64{-1}", k.global)
	g.declare("type %[1]sBits uint64\nfunc (b %[1]sBits) mixed(n int) %[1]sBits { return b<<n ^ b>>7*9 }", k.global)
	g.declare("func %s(a uint64, b int64) (uint64, int64) { return a*3 + uint64(b)>>5, b ^ int64(a<<9)*77 }", k.pair)
	const locals = "ub, ib, v := ua*7+1, ia^5, *s\n_, _, _ = ub, ib, v\n"
	for range 3 {
		name, t := g.globalName("step"), pick(g, longTypes)
		g.declare("func %s(ua uint64, ia int64, s *%s, n int) %s {\n"+locals+"%s\n%s\nreturn %s\n}",
			name, k.state, t, k.update(true), k.update(true), k.expr(t, 2))
		k.functions = append(k.functions, name)
	}

	var body []string
	for range 6 {
		body = append(body, k.update(false), k.observe())
	}
	name := g.globalName("kernel")
	g.declare("func %s() {\nua, ia := %s, %s\ns := &%s{ua + 3, ia}\n"+locals+"for n := range 4 {\n_ = n\n%s\n}\n%s\n}",
		name, k.constant("uint64"), k.constant("int64"), k.state, lines(body...),
		fmt.Sprintf("println(%q, ua, ub, ia, ib, s.u, s.i, v.u, v.i, any(v) == any(*s))", g.name("#")))
	return name + "()"
}

func (k *kernel) constant(t string) string {
	found := basicTypes[slices.IndexFunc(basicTypes, func(basic *goType) bool { return basic.name == t })]
	return fmt.Sprintf("%s(%s)", t, k.integer(found))
}

func (k *kernel) variable(t string, onlyLocal bool) string {
	names := []string{t[:1] + "a", t[:1] + "b", "v." + t[:1]}
	if !onlyLocal {
		names = append(names, "s."+t[:1], k.global+t[:1], k.global+"s"+t[:1]+k.oneOf("[0]", "[n&1]"), k.global+"a"+t[:1]+"[n%3]")
	}
	return pick(k.generator, names)
}

func (k *kernel) expr(t string, depth int) string {
	if depth == 0 {
		return k.variable(t, false)
	}
	of := func(t string) string { return k.expr(t, depth-1) }
	either := func() string { return of(pick(k.generator, longTypes)) }
	switch k.IntN(14) {
	case 0, 1:
		return fmt.Sprintf("(%s %s %s)", of(t), k.oneOf("+", "-", "*", "&", "|", "^", "&^"), of(t))
	case 2:
		return fmt.Sprintf("(%s %s %s)", of(t), k.oneOf("+", "-", "*", "&", "^"), k.constant(t))
	case 3:
		return fmt.Sprintf("(%s %s %s)", of(t), k.oneOf("<<", ">>"), k.oneOf("1", "31", "32", "33", "63", "n", "("+either()+" & 127)"))
	case 4:
		return fmt.Sprintf("(%s %s %s)", of(t), k.oneOf("/", "%"), k.oneOf("8", "10", "4294967297", "("+of(t)+" | 1)", t+"(int("+of(t)+") | 1)", t+"(n+7)"))
	case 5:
		return fmt.Sprintf("%s(%s(%s))", t, k.oneOf(t, "int", "uint", "int32", "uint32", "uint8"), either())
	case 6:
		return fmt.Sprintf("(%s%s)", k.oneOf("-", "^"), of(t))
	case 7:
		return fmt.Sprintf("%s(%s, %s)", k.oneOf("min", "max"), of(t), of(t))
	case 8:
		return fmt.Sprintf("%s(mathbits.RotateLeft64(%s, %s))", t, of("uint64"), k.oneOf("13", "-7", "32", "n"))
	case 9:
		return fmt.Sprintf("%s(%sBits(%s).mixed(n))", t, k.global, either())
	case 10:
		return fmt.Sprintf("%s(float64(%s>>2) / 3)", t, of(t))
	}
	if len(k.functions) == 0 {
		return of(t)
	}
	return fmt.Sprintf("%s(%s(%s, %s, s, n))", t, pick(k.generator, k.functions), of("uint64"), of("int64"))
}

func (k *kernel) update(onlyLocal bool) string {
	t := pick(k.generator, longTypes)
	word := k.global + "su[n&1]"
	count := fmt.Sprintf(k.oneOf("(%s %% 70)", "(int(%s) & 63)", "uint8(%s)"), k.expr("uint64", 0))
	switch k.IntN(10) {
	case 4:
		test := k.oneOf("%s&(1<<%s) != 0", "%s&(1<<%s) == 0", "%s&(1<<%s) > 0", "%s>>%s&1 == 1", "%s>>%s&1 != 1", "%s>>%s&1 == 0")
		return fmt.Sprintf("if "+test+" {\n%s\n}", word, count, k.update(onlyLocal))
	case 5:
		if !onlyLocal {
			return fmt.Sprintf("%s "+k.oneOf("|= 1 << %s", "^= 1 << %s", "&^= 1 << %s", "&= ^(1 << %s)"), word, count)
		}
	case 0:
		return fmt.Sprintf("if %s %s %s && %s > %s {\n%s\n}", k.expr(t, 2), k.oneOf("<", "<=", "==", "!="), k.expr(t, 1),
			k.expr(t, 2), k.expr(t, 0), k.update(onlyLocal))
	case 1:
		return fmt.Sprintf("ua, ub = mathbits."+k.oneOf("Mul64(%s, %s)", "Add64(%s, %s, ua&1)", "Sub64(%s, %s, ub&1)"),
			k.expr("uint64", 1), k.expr("uint64", 1))
	case 2:
		return fmt.Sprintf("ua, ia = %s(%s, %s)", k.pair, k.expr("uint64", 1), k.expr("int64", 1))
	case 3:
		return fmt.Sprintf("%[1]sa, %[1]sb = %s, %s", t[:1], k.expr(t, 2), k.expr(t, 1))
	}
	return fmt.Sprintf("%s %s %s", k.variable(t, onlyLocal), k.oneOf("=", "+=", "^=", "*="), k.expr(t, 3))
}

// observe prints a value, which makes the compiler join its halves.
func (k *kernel) observe() string {
	form := k.oneOf("%s", "int(%s)", "uint(%s)", "bits(float64(%s))", "bits(float32(%s))")
	return fmt.Sprintf("println(%q, "+form+")", k.name("#"), k.expr(pick(k.generator, longTypes), 1))
}
