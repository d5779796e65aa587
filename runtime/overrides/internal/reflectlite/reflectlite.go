//goscript:replace-package

// Package reflectlite is the reflection that errors, sort and context need.
package reflectlite

import "internal/goscript"

// A Kind is a reflect.Kind.
type Kind uint8

const (
	Interface Kind = 20
	Ptr       Kind = 22
	Slice     Kind = 23
)

// A Type is a Go type. Callers only ask about types that are not nil.
type Type struct{ desc goscript.Type }

func TypeOf(v any) Type { return Type{goscript.TypeOf(v)} }

func (t Type) Kind() Kind             { return Kind(goscript.TypeKind(t.desc)) }
func (t Type) String() string         { return goscript.TypeText(t.desc) }
func (t Type) Elem() Type             { return Type{goscript.TypeElem(t.desc)} }
func (t Type) Comparable() bool       { return goscript.IsComparable(t.desc) }
func (t Type) Implements(u Type) bool { return goscript.Implements(t.desc, u.desc) }

func (t Type) AssignableTo(u Type) bool {
	return goscript.AssignableAsIs(t.desc, u.desc) || t.Implements(u)
}

// A Value is a value from an interface or, from Elem, the variable that one points to.
type Value struct {
	desc goscript.Type
	raw  goscript.Raw
}

func ValueOf(v any) Value {
	if v == nil {
		return Value{}
	}
	return Value{goscript.TypeOf(v), goscript.ValueOf(v)}
}

func (v Value) Type() Type { return Type{v.desc} }

// IsNil and Elem are for a pointer.
func (v Value) IsNil() bool { return v.raw == nil }
func (v Value) Elem() Value { return Value{goscript.TypeElem(v.desc), v.raw} }

// Set stores x, which is assignable, in a variable from Elem.
func (v Value) Set(x Value) {
	raw := x.raw
	if v.Type().Kind() == Interface {
		raw = goscript.ToRaw(goscript.Box(x.desc, raw))
	}
	goscript.Store(v.raw, raw, v.desc)
}

func (v Value) Len() int {
	v.mustBeSlice("reflect.Value.Len")
	return len(goscript.FromRaw[[]goscript.Raw](v.raw))
}

// A ValueError reports a method called on a value of the wrong kind.
type ValueError struct {
	Method string
	Kind   Kind
}

func (e *ValueError) Error() string {
	if e.Kind == 0 {
		return "reflect: call of " + e.Method + " on zero Value"
	}
	return "reflect: call of " + e.Method + " on " + goscript.KindName(uint8(e.Kind)) + " Value"
}

func (v Value) mustBeSlice(method string) {
	if v.desc == nil {
		panic(&ValueError{method, 0})
	}
	if kind := v.Type().Kind(); kind != Slice {
		panic(&ValueError{method, kind})
	}
}

func peek(v any) Value {
	if v == nil {
		return Value{}
	}
	return Value{goscript.PeekType(v), goscript.PeekValue(v)}
}

// SliceLen is ValueOf(slice).Len(), but does not expose the elements to reflection.
func SliceLen(slice any) int { return peek(slice).Len() }

// Swapper returns a function that swaps two elements of a slice.
func Swapper(slice any) func(i, j int) {
	v := peek(slice)
	v.mustBeSlice("Swapper")
	raw, elem, length := v.raw, goscript.TypeElem(v.desc), v.Len()
	return func(i, j int) {
		if i < 0 || i >= length || j < 0 || j >= length {
			panic("reflect: slice index out of range")
		}
		goscript.SwapElements(raw, i, j, elem)
	}
}
