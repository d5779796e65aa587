// Value, and what applies to values of every kind.

package reflect

import "internal/goscript"

// A Value is a Go value or variable of any type.
type Value struct {
	typ *rtype
	// A pointer to the variable if flagAddr is set. Otherwise the value itself,
	// which nothing changes.
	ptr goscript.Raw
	flag
}

type flag int32

const (
	flagKind     flag = 1<<5 - 1
	flagStickyRO flag = 1 << 5 // Reached through an unexported field.
	flagEmbedRO  flag = 1 << 6 // An unexported embedded field itself.
	flagAddr     flag = 1 << 8
	flagRO            = flagStickyRO | flagEmbedRO
)

func (f flag) kind() Kind { return Kind(uint8(f & flagKind)) }

// ro returns the flags that a part of the value inherits.
func (f flag) ro() flag {
	if f&flagRO != 0 {
		return flagStickyRO
	}
	return 0
}

// A ValueError reports a method called on a Value of the wrong kind.
type ValueError struct {
	Method string
	Kind   Kind
}

func (e *ValueError) Error() string {
	if e.Kind == Invalid {
		return "reflect: call of " + e.Method + " on zero Value"
	}
	return "reflect: call of " + e.Method + " on " + e.Kind.String() + " Value"
}

func (f flag) misuse(method string) *ValueError { return &ValueError{method, f.kind()} }

func (f flag) mustBe(kind Kind, method string) {
	if f.kind() != kind {
		panic(f.misuse(method))
	}
}

func (f flag) mustBeValid(method string) {
	if f == 0 {
		panic(f.misuse(method))
	}
}

func (f flag) mustBeExported(method string) {
	f.mustBeValid(method)
	if f&flagRO != 0 {
		panic("reflect: " + method + " using value obtained using unexported field")
	}
}

func (f flag) mustBeAssignable(method string) {
	if f&(flagAddr|flagRO) != flagAddr {
		f.mustBeExported(method)
		panic("reflect: " + method + " using unaddressable value")
	}
}

// raw returns the value, borrowed if it is a struct or an array.
func (v Value) raw() goscript.Raw {
	if v.flag&flagAddr != 0 {
		return goscript.Load(v.ptr, v.typ.desc)
	}
	return v.ptr
}

// snapshot returns the value in a form that nothing changes.
func (v Value) snapshot() goscript.Raw {
	if v.flag&flagAddr != 0 {
		return goscript.CopyValue(v.raw(), v.typ.desc)
	}
	return v.ptr
}

// get returns the value, which is not a struct or an array, as a T.
func get[T any](v Value) T {
	if v.flag&flagAddr != 0 {
		return *goscript.FromRaw[*T](v.ptr)
	}
	return goscript.FromRaw[T](v.ptr)
}

// put is the inverse of get, for a variable.
func put[T any](v Value, x T) { *goscript.FromRaw[*T](v.ptr) = x }

// holding returns a Value of this type that takes over raw.
func (t *rtype) holding(raw goscript.Raw, fl flag) Value { return Value{t, raw, t.kind | fl} }

// ValueOf returns the value in i, or the zero Value if i is nil.
func ValueOf(i any) Value {
	if i == nil {
		return Value{}
	}
	return mirror(goscript.TypeOf(i)).holding(goscript.ValueOf(i), 0)
}

// Zero returns the zero value of a type.
func Zero(typ Type) Value {
	if typ == nil {
		panic("reflect: Zero(nil)")
	}
	t := typ.common()
	return t.holding(goscript.ZeroValue(t.desc), 0)
}

// New returns a pointer to a new zero value.
func New(typ Type) Value {
	if typ == nil {
		panic("reflect: New(nil)")
	}
	t := typ.common()
	return t.pointer().holding(goscript.NewPointer(goscript.ZeroValue(t.desc), t.desc), 0)
}

// Indirect returns what v points to, or v if it is not a pointer.
func Indirect(v Value) Value {
	if v.kind() != Pointer {
		return v
	}
	return v.Elem()
}

// Kind returns the kind of v's type, or Invalid for the zero Value.
func (v Value) Kind() Kind { return v.flag.kind() }

// IsValid reports whether v is not the zero Value.
func (v Value) IsValid() bool { return v.flag != 0 }

// CanAddr reports whether v is a variable.
func (v Value) CanAddr() bool { return v.flag&flagAddr != 0 }

// CanSet reports whether v is a variable not reached through an unexported field.
func (v Value) CanSet() bool { return v.flag&(flagAddr|flagRO) == flagAddr }

// CanInterface reports whether Interface is allowed.
func (v Value) CanInterface() bool {
	v.flag.mustBeValid("reflect.Value.CanInterface")
	return v.flag&flagRO == 0
}

// Type returns v's type.
func (v Value) Type() Type {
	v.flag.mustBeValid("reflect.Value.Type")
	return v.typ
}

// Addr returns a pointer to the variable v.
func (v Value) Addr() Value {
	if v.flag&flagAddr == 0 {
		panic("reflect.Value.Addr of unaddressable value")
	}
	return v.typ.pointer().holding(v.ptr, v.flag&flagRO)
}

// Elem returns what a pointer points to or an interface holds, or the zero Value for nil.
func (v Value) Elem() Value {
	switch v.kind() {
	case Pointer:
		if p := get[goscript.Raw](v); p != nil {
			return v.typ.elemType().holding(p, v.flag&flagRO|flagAddr)
		}
	case Interface:
		if i := get[any](v); i != nil {
			return mirror(goscript.TypeOf(i)).holding(goscript.ValueOf(i), v.flag.ro())
		}
	default:
		panic(v.flag.misuse("reflect.Value.Elem"))
	}
	return Value{}
}

// IsNil reports whether v is nil. Its kind must have a nil.
func (v Value) IsNil() bool {
	switch v.kind() {
	case Chan, Func, Interface, Map, Pointer, UnsafePointer:
		return get[goscript.Raw](v) == nil
	case Slice:
		return get[[]goscript.Raw](v) == nil
	}
	panic(v.flag.misuse("reflect.Value.IsNil"))
}

// Interface returns the value in an interface.
func (v Value) Interface() (i any) { return v.exportedBox("reflect.Value.Interface") }

// TypeAssert is v.Interface().(T), with a second result.
func TypeAssert[T any](v Value) (T, bool) {
	x, ok := v.exportedBox("reflect.TypeAssert").(T)
	return x, ok
}

func (v Value) exportedBox(method string) any {
	v.flag.mustBeValid(method)
	if v.flag&flagRO != 0 {
		panic(method + ": cannot return value obtained from unexported field or method")
	}
	return v.box()
}

func (v Value) box() any {
	if v.kind() == Interface {
		return get[any](v)
	}
	return goscript.Box(v.typ.desc, v.snapshot())
}

// assignedTo returns the borrowed value as it would be in a variable of type t.
func (v Value) assignedTo(t *rtype, context string) goscript.Raw {
	if v.typ == t || goscript.AssignableAsIs(v.typ.desc, t.desc) {
		return v.raw()
	}
	if goscript.Implements(v.typ.desc, t.desc) {
		return goscript.ToRaw(v.box())
	}
	panic(context + ": value of type " + v.typ.String() + " is not assignable to type " + t.String())
}

// passedAs is assignedTo with a copy, for a value that the program will own.
func (v Value) passedAs(t *rtype, method string) goscript.Raw {
	v.flag.mustBeExported(method)
	return goscript.CopyValue(v.assignedTo(t, method), t.desc)
}

// Set assigns x to the variable v.
func (v Value) Set(x Value) {
	v.flag.mustBeAssignable("reflect.Value.Set")
	x.flag.mustBeExported("reflect.Value.Set")
	goscript.Store(v.ptr, x.assignedTo(v.typ, "reflect.Set"), v.typ.desc)
}

// SetZero assigns the zero value to the variable v.
func (v Value) SetZero() {
	v.flag.mustBeAssignable("reflect.Value.SetZero")
	goscript.Store(v.ptr, goscript.ZeroValue(v.typ.desc), v.typ.desc)
}
