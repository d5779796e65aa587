// Variables, and the parts of them that can be read or assigned.

package main

import (
	"fmt"
	"slices"
)

// A place is a variable, or something reached from one.
type place struct {
	text        string
	typ         *goType
	addressable bool
}

func (v variable) place() place { return place{v.name, v.typ, !v.readOnly} }

// parts returns the places that are one step away from p.
func (g *generator) parts(p place) (parts []place) {
	switch t := p.typ; t.kind {
	case structKind:
		for _, f := range t.fields {
			parts = append(parts, place{p.text + "." + f.name, f.typ, p.addressable})
		}
	case arrayKind:
		index := fmt.Sprint(g.IntN(t.length))
		if g.chance(50) {
			index = g.index(fmt.Sprint(t.length))
		}
		parts = append(parts, place{p.text + "[" + index + "]", t.elem, p.addressable})
	case sliceKind:
		index := g.oneOf("0", "len("+p.text+")-1", g.index("len("+p.text+")"))
		parts = append(parts, place{p.text + "[" + index + "]", t.elem, true})
	case pointerKind:
		parts = append(parts, place{"(*" + p.text + ")", t.elem, true})
		if t.elem.kind == structKind {
			parts = append(parts, g.parts(place{p.text, t.elem, true})...)
		}
	}
	return parts
}

// index returns an int in [0, limit) that is not a constant.
func (g *generator) index(limit string) string {
	return fmt.Sprintf("int(uint(%s) %% uint(%s))", g.variableWhere((*goType).isInteger).name, limit)
}

// recent picks an index below n, and favours the highest.
func (g *generator) recent(n int) int { return max(g.IntN(n), g.IntN(n), g.IntN(n)) }

// variableWhere picks a variable. Ok must accept a basic type.
func (g *generator) variableWhere(ok func(*goType) bool) variable {
	for {
		if v := g.vars[g.recent(len(g.vars))]; ok(v.typ) {
			return v
		}
	}
}

// descend picks v or something inside it.
func (g *generator) descend(v variable) place {
	p := v.place()
	for parts := g.parts(p); len(parts) > 0 && g.chance(75); parts = g.parts(p) {
		p = pick(g, parts)
	}
	return p
}

// placeWhere picks a place that ok accepts, and favours inner scopes.
func (g *generator) placeWhere(ok func(place) bool) (place, bool) {
	var found []place
	var visit func(place)
	visit = func(p place) {
		if ok(p) {
			found = append(found, p)
		}
		for _, part := range g.parts(p) {
			visit(part)
		}
	}
	for _, v := range slices.Backward(g.vars) {
		if visit(v.place()); len(found) > 0 && g.chance(30) {
			break
		}
	}
	if len(found) == 0 {
		return place{}, false
	}
	return pick(g, found), true
}

func (g *generator) readable(t *goType) (place, bool) {
	return g.placeWhere(func(p place) bool { return p.typ == t })
}

func (g *generator) writable(t *goType) (place, bool) {
	return g.placeWhere(func(p place) bool { return p.typ == t && p.addressable })
}

func (g *generator) placeOfKind(kinds ...kind) (place, bool) {
	return g.placeWhere(func(p place) bool { return p.addressable && slices.Contains(kinds, p.typ.kind) })
}

// target picks a place of any type to assign to.
func (g *generator) target() place {
	for {
		if p := g.descend(g.vars[g.recent(len(g.vars))]); p.addressable {
			return p
		}
	}
}
