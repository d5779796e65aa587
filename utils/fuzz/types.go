// The types that a program declares and uses.

package main

import (
	"fmt"
	"slices"
	"strings"
)

type kind int

const (
	intKind kind = iota
	floatKind
	boolKind
	stringKind
	arrayKind
	structKind
	pointerKind
	sliceKind
	mapKind
	funcKind
	interfaceKind
)

// A goType is a type of the generated program. Equal types are the same object.
type goType struct {
	kind   kind
	name   string // as written in the program
	bits   int
	signed bool
	length int
	elem   *goType // also the parameter and the result of a function
	key    *goType
	fields []field
	hash   string // the function that reduces a value to a uint32

	hasMethods bool
	mutates    bool // Put has a pointer receiver
}

type field struct {
	name     string
	typ      *goType
	embedded bool
}

func integer(name string, bits int) *goType {
	return &goType{kind: intKind, name: name, bits: bits, signed: name[0] == 'i', hash: "hashInt"}
}

var (
	intType     = integer("int", 64)
	uintType    = integer("uint", 64)
	byteType    = integer("uint8", 8)
	runeType    = integer("int32", 32)
	float64Type = &goType{kind: floatKind, name: "float64", bits: 64, hash: "hashFloat"}
	float32Type = &goType{kind: floatKind, name: "float32", bits: 32, hash: "hashFloat"}
	boolType    = &goType{kind: boolKind, name: "bool", hash: "hashBool"}
	stringType  = &goType{kind: stringKind, name: "string", hash: "hashString"}

	integerTypes = []*goType{
		intType, integer("int8", 8), integer("int16", 16), runeType, integer("int64", 64),
		uintType, byteType, integer("uint16", 16), integer("uint32", 32), integer("uint64", 64),
		integer("uintptr", 64),
	}
	floatTypes = []*goType{float32Type, float64Type}
	basicTypes = slices.Concat(integerTypes, floatTypes, []*goType{boolType, stringType})
)

func (t *goType) String() string  { return t.name }
func (t *goType) isBasic() bool   { return t.kind <= stringKind }
func (t *goType) isInteger() bool { return t.kind == intKind }
func (t *goType) isNumeric() bool { return t.kind <= floatKind }

// consistsOf reports whether ok holds for each scalar that a value stores.
func (t *goType) consistsOf(ok func(kind) bool) bool {
	switch t.kind {
	case arrayKind:
		return t.elem.consistsOf(ok)
	case structKind:
		return !slices.ContainsFunc(t.fields, func(f field) bool { return !f.typ.consistsOf(ok) })
	}
	return ok(t.kind)
}

// isPlain reports whether the zero value is usable. No variable ever holds a
// nil reference or an empty slice.
func (t *goType) isPlain() bool {
	return t.consistsOf(func(k kind) bool { return k <= stringKind })
}

func (t *goType) isComparable() bool {
	return t.consistsOf(func(k kind) bool { return k != sliceKind && k != mapKind && k != funcKind })
}

// isKey leaves out floats, as Go does not say which of two equal keys, +0 and
// -0, a map keeps.
func (t *goType) isKey() bool {
	return t.consistsOf(func(k kind) bool { return k <= stringKind && k != floatKind })
}

// size counts the scalars in a literal of the type.
func (t *goType) size() int {
	total := 1
	if t.elem != nil {
		total += max(t.length, 2) * t.elem.size()
	}
	for _, f := range t.fields {
		total += f.typ.size()
	}
	return total
}

// typeWhere picks one of the program's types. Ok must accept int.
func (g *generator) typeWhere(ok func(*goType) bool) *goType {
	for {
		if t := pick(g, g.types); ok(t) {
			return t
		}
	}
}

func (g *generator) anyType() *goType { return pick(g, g.types) }

func (g *generator) declareTypes() {
	// With few basic types in play, their variables meet more often.
	g.types = []*goType{intType, intType, boolType, stringType, pick(g, floatTypes)}
	for range 4 {
		g.types = append(g.types, pick(g, integerTypes))
	}
	g.methodType = g.typeWhere((*goType).isNumeric)

	named := *g.typeWhere((*goType).isNumeric)
	g.addType(g.withName(&named))
	g.addType(g.newStruct((*goType).isPlain))
	g.addType(g.withName(&goType{
		kind: interfaceKind,
		name: fmt.Sprintf("interface { Get() %s; Put(%[1]s) }", g.methodType),
	}))
	for range 7 {
		g.addType(g.newComposite())
	}
}

func (g *generator) withName(t *goType) *goType {
	definition := t.name
	t.name = g.globalName("T")
	t.hasMethods = t.isPlain()
	t.mutates = g.chance(60)
	g.declare("type %s %s", t, definition)
	return t
}

func (g *generator) newStruct(ok func(*goType) bool) *goType {
	t := &goType{kind: structKind}
	var lines []string
	for i := range 1 + g.IntN(4) {
		f := field{name: g.name("f"), typ: g.typeWhere(ok)}
		line := f.name + " " + f.typ.name
		if i == 0 && f.typ.hasMethods {
			f.name, f.embedded, line = f.typ.name, true, f.typ.name
		}
		t.fields, lines = append(t.fields, f), append(lines, line)
	}
	t.name = "struct {\n" + strings.Join(lines, "\n") + "\n}"
	return g.withName(t)
}

func (g *generator) newComposite() *goType {
	isSmall := func(t *goType) bool { return t.size() <= 8 }
	elem := g.typeWhere(isSmall)
	switch g.IntN(10) {
	case 0, 1:
		length := 1 + g.IntN(4)
		t := &goType{kind: arrayKind, name: fmt.Sprintf("[%d]%s", length, elem), length: length, elem: elem}
		if g.chance(30) {
			return g.withName(t)
		}
		return t
	case 2, 3:
		return g.newStruct(isSmall)
	case 4, 5:
		elem = g.anyType()
		return &goType{kind: pointerKind, name: "*" + elem.name, elem: elem}
	case 6, 7:
		return &goType{kind: sliceKind, name: "[]" + elem.name, elem: elem}
	case 8:
		key, elem := g.typeWhere((*goType).isKey), g.typeWhere((*goType).isPlain)
		return &goType{kind: mapKind, name: fmt.Sprintf("map[%s]%s", key, elem), key: key, elem: elem}
	}
	return &goType{kind: funcKind, name: fmt.Sprintf("func(%s) %[1]s", g.methodType), elem: g.methodType}
}

func (g *generator) addType(t *goType) {
	if slices.ContainsFunc(g.types, func(other *goType) bool { return other.name == t.name }) {
		return
	}
	g.types = append(g.types, t)
	if t.hasMethods {
		g.receivers = append(g.receivers, t)
	}
	if !t.isBasic() {
		t.hash = g.globalName("hash")
		g.declare("func %s(v %s) (h uint32) {\n%s\nreturn\n}", t.hash, t, g.hashBody(t))
	}
}

func (g *generator) hashBody(t *goType) string {
	switch t.kind {
	case arrayKind, sliceKind:
		return fmt.Sprintf("for i := range v { h = mix(h, %s(v[i])) }", t.elem.hash)
	case structKind:
		return joinEach(t.fields, "\n", func(f field) string {
			return fmt.Sprintf("h = mix(h, %s(v.%s))", f.typ.hash, f.name)
		})
	case pointerKind:
		return fmt.Sprintf("h = %s(*v)", t.elem.hash)
	case mapKind:
		return fmt.Sprintf("for k, e := range v { h += mix(%s(k), %s(e)) }", t.key.hash, t.elem.hash)
	case interfaceKind:
		return fmt.Sprintf("h = %s(v.Get())", g.methodType.hash)
	}
	return ""
}
