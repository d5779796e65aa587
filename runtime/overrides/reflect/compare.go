// Equality of values, shallow and deep.

package reflect

import "internal/goscript"

// parts returns how many fields or elements a struct, array or slice has.
func (v Value) parts() int {
	if v.kind() == Struct {
		return v.NumField()
	}
	return v.Len()
}

func (v Value) part(i int) Value {
	if v.kind() == Struct {
		return v.Field(i)
	}
	return v.Index(i)
}

// IsZero reports whether v is the zero value of its type.
func (v Value) IsZero() bool {
	switch v.kind() {
	case Invalid:
		panic(v.flag.misuse("reflect.Value.IsZero"))
	case Chan, Func, Interface, Map, Pointer, Slice, UnsafePointer:
		return v.IsNil()
	case Array, Struct:
		for i := range v.parts() {
			if !v.part(i).IsZero() && (v.kind() == Array || v.typ.Field(i).Name != "_") {
				return false
			}
		}
		return true
	}
	return goscript.ValueEqual(v.raw(), goscript.ZeroValue(v.typ.desc), v.typ.desc)
}

// Comparable reports whether == on v cannot panic.
func (v Value) Comparable() bool {
	switch v.kind() {
	case Invalid:
		return false
	case Interface:
		return v.IsNil() || v.Elem().Comparable()
	case Array:
		if k := v.typ.elemType().Kind(); k != Interface && k != Array && k != Struct {
			break
		}
		fallthrough
	case Struct:
		for i := range v.parts() {
			if !v.part(i).Comparable() {
				return false
			}
		}
		return true
	}
	return v.typ.Comparable()
}

// Equal is v == u, after it takes each out of an interface.
func (v Value) Equal(u Value) bool {
	if v.kind() == Interface {
		v = v.Elem()
	}
	if u.kind() == Interface {
		u = u.Elem()
	}
	if v.typ != u.typ || !v.IsValid() {
		return v.typ == u.typ
	}
	if v.kind() == Struct || v.kind() == Array && v.Len() > 0 {
		for i := range v.parts() {
			if !v.part(i).Equal(u.part(i)) {
				return false
			}
		}
		return true
	}
	if !v.typ.Comparable() {
		panic("reflect.Value.Equal: values of type " + v.typ.String() + " are not comparable")
	}
	return goscript.ValueEqual(v.raw(), u.raw(), v.typ.desc)
}

// DeepEqual reports whether x and y have identical types and equal contents,
// through pointers, slices, maps and interfaces.
func DeepEqual(x, y any) bool {
	var c deepComparison
	return c.equal(ValueOf(x), ValueOf(y))
}

// A deepComparison takes a pair of references that it meets again to be equal,
// which ends cycles. Most values are small, so it starts to remember late.
type deepComparison struct {
	followed int
	met      map[referencePair]bool
}

type referencePair struct {
	a, b   uintptr
	length int
	typ    *rtype
}

// identity tells apart pointers, maps or the starts of slices.
func (v Value) identity() uintptr {
	if v.kind() == Slice {
		return goscript.SliceAddress(v.raw())
	}
	return goscript.ObjectAddress(v.raw())
}

func (c *deepComparison) metBefore(a, b Value, length int) bool {
	if c.followed++; c.followed < 256 {
		return false
	}
	if c.met == nil {
		c.met = make(map[referencePair]bool)
	}
	pair := referencePair{a.identity(), b.identity(), length, a.typ}
	met := c.met[pair]
	c.met[pair] = true
	return met
}

func (c *deepComparison) equal(a, b Value) bool {
	if a.typ != b.typ || !a.IsValid() {
		return a.typ == b.typ
	}
	switch a.kind() {
	case Func:
		return a.IsNil() && b.IsNil()
	case Interface:
		return c.equal(a.Elem(), b.Elem())
	case Pointer:
		if goscript.ValueEqual(a.raw(), b.raw(), a.typ.desc) {
			return true
		}
		return !a.IsNil() && !b.IsNil() && (c.metBefore(a, b, 0) || c.equal(a.Elem(), b.Elem()))
	case Map:
		if a.IsNil() != b.IsNil() || a.Len() != b.Len() {
			return false
		}
		return a.raw() == b.raw() || c.metBefore(a, b, 0) || c.equalEntries(a, b)
	case Slice:
		if a.IsNil() != b.IsNil() || a.Len() != b.Len() {
			return false
		}
		if a.typ.elemType().Kind() == Uint8 {
			return string(a.Bytes()) == string(b.Bytes())
		}
		return goscript.SameStart(a.raw(), b.raw()) || c.metBefore(a, b, a.Len()) || c.equalParts(a, b)
	case Array, Struct:
		return c.equalParts(a, b)
	}
	return goscript.ValueEqual(a.raw(), b.raw(), a.typ.desc)
}

func (c *deepComparison) equalParts(a, b Value) bool {
	for i := range a.parts() {
		if !c.equal(a.part(i), b.part(i)) {
			return false
		}
	}
	return true
}

func (c *deepComparison) equalEntries(a, b Value) bool {
	for iter := a.MapRange(); iter.Next(); {
		if !c.equal(iter.Value(), b.MapIndex(iter.Key())) {
			return false
		}
	}
	return true
}
