// The generator's state, and the outline of a program.

package main

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

//go:embed prelude.go.txt
var prelude string

// A generator writes the declarations for one seed. Its programs have only one
// right output, because they keep to these rules:
//
//   - Expressions have no effects and cannot panic, so their order of evaluation
//     does not matter. Calls with effects are statements of their own, and a
//     statement that may panic has one way to do so.
//   - Nothing depends on map order, on how append grows, on fused floating-point
//     operations, or on converting a float that is out of range.
//   - Loops have small bounds and the call graph has no cycle.
type generator struct {
	*rand.Rand
	seed    uint64
	counter int
	out     strings.Builder

	types      []*goType // the ones that variables have
	receivers  []*goType // the ones with the methods Get and Put
	methodType *goType   // the result of Get and the parameter of Put
	pure       []function
	procedures []function

	vars []variable
	frame
}

type variable struct {
	name     string
	typ      *goType
	readOnly bool
}

type function struct {
	name            string
	params, results []*goType
	cost            int
}

// A frame describes the function that is being written.
type frame struct {
	results []*goType
	loops   []*loop
	labels  []string // those that a goto may jump forward to
	depth   int      // levels of statements that may still be nested
	repeats int      // how often the current statement can run in one call
	cost    *int     // statements that one call can run
	isLeaf  bool     // it may be called indirectly, so it calls no procedure
	noCalls bool     // not even pure functions
}

// generate returns a program that runs the code of each seed in turn. The code
// of a seed does not depend on the others.
func generate(seeds []uint64) string {
	var program, calls strings.Builder
	program.WriteString(prelude)
	for _, seed := range seeds {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed}
		fmt.Fprintf(&calls, "run(%d, %s)\n", seed, g.declareAll())
		program.WriteString(g.out.String())
	}
	return program.String() + "\nfunc main() {\n" + calls.String() + "}\n"
}

// declareAll returns the name of the entry point.
func (g *generator) declareAll() string {
	g.frame = frame{repeats: 1, cost: new(int)}
	g.declareTypes()
	for _, t := range slices.Concat(basicTypes, g.receivers[:1]) {
		g.declare("var %s = %s", g.bind(g.globalName("g"), t), g.constant(t))
	}

	// Pure code sees only those globals, which are valid from the start.
	for _, t := range g.receivers {
		g.declareGet(t)
	}
	for range 2 {
		g.declarePureFunction()
	}

	var setup, report []string
	for range 4 {
		t := g.anyType()
		value := g.expr(t, 2)
		name := g.bind(g.globalName("g"), t)
		g.declare("var %s %s", name, t)
		setup = append(setup, name+" = "+value)
	}
	for _, t := range g.receivers {
		g.declarePut(t)
	}
	for range 3 {
		g.declareProcedure()
	}

	for _, f := range g.procedures {
		setup = append(setup, "attempt(func() {\n"+g.scoped(func() string { return g.call(f) })+"\n})")
	}
	for _, v := range g.vars {
		report = append(report, g.trace(v.typ, v.name))
	}
	if g.chance(25) {
		report = append(report, g.declareKernel())
	}
	if g.chance(40) {
		report = append(report, g.declareChurn())
	}
	if g.chance(30) {
		report = append(report, g.declarePile())
	}
	if g.chance(40) {
		report = append(report, g.declareRecords())
	}
	if g.chance(30) {
		report = append(report, g.declareTally())
	}
	if g.chance(15) {
		report = append(report, g.declareSpiral())
	}
	name := g.globalName("start")
	g.declare("func %s() {\n%s\n}", name, lines(append(setup, report...)...))
	return name
}

// inheritsMethods reports whether t gets Get and Put from an embedded field.
func inheritsMethods(t *goType) bool {
	return t.kind == structKind && t.fields[0].embedded
}

func (g *generator) declareGet(t *goType) {
	if inheritsMethods(t) {
		t.mutates = t.fields[0].typ.mutates
		return
	}
	defer g.enter(frame{noCalls: true})()
	g.declare("func (%s %s) Get() %s { return %s }", g.bind("r", t), t, g.methodType,
		fmt.Sprintf("%s(%s(r)) + %s", g.methodType, t.hash, g.value(g.methodType, 2)))
}

func (g *generator) declarePut(t *goType) {
	if inheritsMethods(t) {
		return
	}
	defer g.enter(frame{isLeaf: true})()
	receiver, star := variable{name: "r", typ: t}, ""
	if t.mutates {
		receiver.name, star = "(*r)", "*"
	}
	g.vars = append(g.vars, receiver)
	param := g.bind("x", g.methodType)
	part := g.descend(receiver)
	g.declare("func (r %s%s) Put(%s %s) {\n%s = %s\n%s\n}", star, t, param, g.methodType,
		part.text, g.expr(part.typ, 2), g.statements(1))
}

func (g *generator) declarePureFunction() {
	defer g.enter(frame{isLeaf: true})()
	f := function{name: g.globalName("pure"), params: g.someTypes(1, 3), results: g.someTypes(1, 1)}
	g.declare("func %s(%s) %s { return %s }", f.name, g.bindAll("p", f.params), f.results[0],
		g.expr(f.results[0], 3))
	g.pure = append(g.pure, f)
}

func (g *generator) declareProcedure() {
	f := function{name: g.globalName("do"), params: g.someTypes(0, 3), results: g.someTypes(0, 2)}
	defer g.enter(frame{results: f.results, depth: 2})()
	params, results := g.bindAll("p", f.params), ""

	var body []string
	if len(f.results) > 0 && g.chance(50) {
		// Named results get valid values first, as a panic can be recovered.
		values := g.exprs(f.results, 1)
		results = g.bindAll("r", f.results)
		named := g.vars[len(g.vars)-len(f.results):]
		body = append(body, joinEach(named, ", ", func(v variable) string { return v.name })+" = "+values)
	} else {
		results = joinEach(f.results, ", ", (*goType).String)
	}
	if len(body) > 0 || len(f.results) == 0 {
		body = append(body, "defer func() { report(recover()) }()")
	}
	for range 3 {
		body = append(body, g.declaration())
	}
	body = append(body, g.statements(5+g.IntN(5)), "return "+g.exprs(f.results, 2))

	g.declare("func %s(%s) (%s) {\n%s\n}", f.name, params, results, lines(body...))
	f.cost = *g.cost
	g.procedures = append(g.procedures, f)
}

// enter starts a function, and returns what ends it.
func (g *generator) enter(f frame) func() {
	outer, numVars := g.frame, len(g.vars)
	f.repeats = max(f.repeats, 1)
	if f.cost == nil {
		f.cost = new(int)
	}
	g.frame = f
	return func() { g.frame, g.vars = outer, g.vars[:numVars] }
}

func (g *generator) declare(format string, args ...any) {
	fmt.Fprintf(&g.out, "\n"+format+"\n", args...)
}

func (g *generator) name(prefix string) string {
	g.counter++
	return fmt.Sprint(prefix, g.counter)
}

func (g *generator) globalName(prefix string) string {
	return fmt.Sprint(g.name(prefix), "_", g.seed)
}

// bind brings a variable into scope, and returns its name.
func (g *generator) bind(name string, t *goType) string {
	g.vars = append(g.vars, variable{name: name, typ: t})
	return name
}

// bindAll returns a parameter list.
func (g *generator) bindAll(prefix string, types []*goType) string {
	return joinEach(types, ", ", func(t *goType) string { return g.bind(g.name(prefix), t) + " " + t.name })
}

func (g *generator) someTypes(least, most int) (types []*goType) {
	for range least + g.IntN(most-least+1) {
		types = append(types, g.anyType())
	}
	return types
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) oneOf(options ...string) string { return pick(g, options) }

func pick[T any](g *generator, options []T) T { return options[g.IntN(len(options))] }

func lines(parts ...string) string { return strings.Join(parts, "\n") }

func joinEach[T any](items []T, separator string, text func(T) string) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, text(item))
	}
	return strings.Join(parts, separator)
}
