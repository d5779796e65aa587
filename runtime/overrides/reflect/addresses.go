// Addresses and unsafe pointers.

package reflect

import (
	"internal/goscript"
	"unsafe"
)

// StringHeader is a string in Go's memory.
//
// Deprecated: Use unsafe.String or unsafe.StringData.
type StringHeader struct {
	Data uintptr
	Len  int
}

// SliceHeader is a slice in Go's memory.
//
// Deprecated: Use unsafe.Slice or unsafe.SliceData.
type SliceHeader struct {
	Data uintptr
	Len  int
	Cap  int
}

// UnsafePointer returns where a value of a reference kind, or a string, points.
func (v Value) UnsafePointer() unsafe.Pointer { return v.target("reflect.Value.UnsafePointer") }

// Pointer is UnsafePointer as an integer.
func (v Value) Pointer() uintptr { return uintptr(v.target("reflect.Value.Pointer")) }

func (v Value) target(method string) unsafe.Pointer {
	switch v.kind() {
	case Pointer:
		return goscript.UnsafeFrom(v.raw(), v.typ.elemType().desc)
	case Slice:
		elem := v.typ.elemType().desc
		return goscript.UnsafeFrom(goscript.UnsafeSliceData(v.raw(), elem), elem)
	case Chan, Func, Map:
		return goscript.UnsafeFrom(v.raw(), goscript.Opaque())
	case String:
		return unsafe.Pointer(goscript.StringData(v.String()))
	case UnsafePointer:
		return get[unsafe.Pointer](v)
	}
	panic(v.flag.misuse(method))
}

// UnsafeAddr returns the address of the variable v.
func (v Value) UnsafeAddr() uintptr {
	v.flag.mustBeValid("reflect.Value.UnsafeAddr")
	if !v.CanAddr() {
		panic("reflect.Value.UnsafeAddr of unaddressable value")
	}
	return uintptr(goscript.UnsafeFrom(v.ptr, v.typ.desc))
}

// SetPointer assigns to an unsafe.Pointer variable.
func (v Value) SetPointer(x unsafe.Pointer) {
	v.flag.mustBeSettable(v.kind() == UnsafePointer, "reflect.Value.SetPointer")
	put(v, x)
}

// InterfaceData returns two words that mean nothing in particular.
//
// Deprecated: Go does not define them either.
func (v Value) InterfaceData() [2]uintptr {
	v.flag.mustBe(Interface, "reflect.Value.InterfaceData")
	return [2]uintptr{goscript.ObjectAddress(goscript.ToRaw(v.Elem().typ)), goscript.ObjectAddress(v.raw())}
}

// NewAt returns p as a pointer to typ.
func NewAt(typ Type, p unsafe.Pointer) Value {
	t := typ.common()
	return t.pointer().holding(goscript.UnsafeTo(p, t.desc), 0)
}

// SliceAt returns the slice of n elements of type typ that starts at p.
func SliceAt(typ Type, p unsafe.Pointer, n int) Value {
	return SliceOf(typ).common().holding(goscript.UnsafeSlice(NewAt(typ, p).ptr, n, typ.common().desc), 0)
}
