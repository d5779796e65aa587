// Booleans, numbers and strings.

package reflect

import (
	"internal/goscript"
	"math"
)

// CanInt reports whether Int is allowed.
func (v Value) CanInt() bool { return v.kind().isSigned() }

// CanUint reports whether Uint is allowed.
func (v Value) CanUint() bool { return v.kind().isUnsigned() }

// CanFloat reports whether Float is allowed.
func (v Value) CanFloat() bool { return v.kind().isFloat() }

// CanComplex reports whether Complex is allowed.
func (v Value) CanComplex() bool { return v.kind().isComplex() }

// Bool returns a boolean's value.
func (v Value) Bool() bool {
	v.flag.mustBe(Bool, "reflect.Value.Bool")
	return get[bool](v)
}

// Int returns a signed integer's value.
func (v Value) Int() int64 {
	switch v.kind() {
	case Int:
		return int64(get[int](v))
	case Int8:
		return int64(get[int8](v))
	case Int16:
		return int64(get[int16](v))
	case Int32:
		return int64(get[int32](v))
	case Int64:
		return get[int64](v)
	}
	panic(v.flag.misuse("reflect.Value.Int"))
}

// Uint returns an unsigned integer's value.
func (v Value) Uint() uint64 {
	switch v.kind() {
	case Uint, Uintptr:
		return uint64(get[uint](v))
	case Uint8:
		return uint64(get[uint8](v))
	case Uint16:
		return uint64(get[uint16](v))
	case Uint32:
		return uint64(get[uint32](v))
	case Uint64:
		return get[uint64](v)
	}
	panic(v.flag.misuse("reflect.Value.Uint"))
}

// Float returns a float's value.
func (v Value) Float() float64 {
	if !v.CanFloat() {
		panic(v.flag.misuse("reflect.Value.Float"))
	}
	if v.kind() == Float32 {
		return float64(get[float32](v))
	}
	return get[float64](v)
}

// Complex returns a complex number's value.
func (v Value) Complex() complex128 {
	if !v.CanComplex() {
		panic(v.flag.misuse("reflect.Value.Complex"))
	}
	if v.kind() == Complex64 {
		return complex128(get[complex64](v))
	}
	return get[complex128](v)
}

// String returns a string's value, and "<T Value>" for any other type T.
func (v Value) String() string {
	switch v.kind() {
	case String:
		return get[string](v)
	case Invalid:
		return "<invalid Value>"
	}
	return "<" + v.typ.String() + " Value>"
}

// rawInteger converts to the integer type of this kind.
func rawInteger(kind Kind, x int64) goscript.Raw {
	switch kind {
	case Int:
		return goscript.ToRaw(int(x))
	case Int8:
		return goscript.ToRaw(int8(x))
	case Int16:
		return goscript.ToRaw(int16(x))
	case Int32:
		return goscript.ToRaw(int32(x))
	case Int64:
		return goscript.ToRaw(x)
	case Uint8:
		return goscript.ToRaw(uint8(x))
	case Uint16:
		return goscript.ToRaw(uint16(x))
	case Uint32:
		return goscript.ToRaw(uint32(x))
	case Uint64:
		return goscript.ToRaw(uint64(x))
	}
	return goscript.ToRaw(uint(x))
}

func rawFloat(kind Kind, x float64) goscript.Raw {
	if kind == Float32 {
		return goscript.ToRaw(float32(x))
	}
	return goscript.ToRaw(x)
}

func rawComplex(kind Kind, x complex128) goscript.Raw {
	if kind == Complex64 {
		return goscript.ToRaw(complex64(x))
	}
	return goscript.ToRaw(x)
}

func (f flag) mustBeSettable(rightKind bool, method string) {
	f.mustBeAssignable(method)
	if !rightKind {
		panic(f.misuse(method))
	}
}

// SetBool assigns to a boolean variable.
func (v Value) SetBool(x bool) {
	v.flag.mustBeSettable(v.kind() == Bool, "reflect.Value.SetBool")
	put(v, x)
}

// SetString assigns to a string variable.
func (v Value) SetString(x string) {
	v.flag.mustBeSettable(v.kind() == String, "reflect.Value.SetString")
	put(v, x)
}

// SetInt assigns to a signed integer variable, and wraps around.
func (v Value) SetInt(x int64) {
	v.flag.mustBeSettable(v.CanInt(), "reflect.Value.SetInt")
	goscript.Store(v.ptr, rawInteger(v.kind(), x), v.typ.desc)
}

// SetUint assigns to an unsigned integer variable, and wraps around.
func (v Value) SetUint(x uint64) {
	v.flag.mustBeSettable(v.CanUint(), "reflect.Value.SetUint")
	goscript.Store(v.ptr, rawInteger(v.kind(), int64(x)), v.typ.desc)
}

// SetFloat assigns to a float variable.
func (v Value) SetFloat(x float64) {
	v.flag.mustBeSettable(v.CanFloat(), "reflect.Value.SetFloat")
	goscript.Store(v.ptr, rawFloat(v.kind(), x), v.typ.desc)
}

// SetComplex assigns to a complex variable.
func (v Value) SetComplex(x complex128) {
	v.flag.mustBeSettable(v.CanComplex(), "reflect.Value.SetComplex")
	goscript.Store(v.ptr, rawComplex(v.kind(), x), v.typ.desc)
}

func overflowsInt(kind Kind, x int64) bool {
	return kind == Int8 && x != int64(int8(x)) || kind == Int16 && x != int64(int16(x)) ||
		kind == Int32 && x != int64(int32(x))
}

func overflowsUint(kind Kind, x uint64) bool {
	return kind == Uint8 && x > math.MaxUint8 || kind == Uint16 && x > math.MaxUint16 ||
		kind == Uint32 && x > math.MaxUint32
}

func overflowsFloat32(x float64) bool {
	return math.Abs(x) > math.MaxFloat32 && !math.IsInf(x, 0)
}

// OverflowInt reports whether v's type cannot hold x.
func (v Value) OverflowInt(x int64) bool {
	if !v.CanInt() {
		panic(v.flag.misuse("reflect.Value.OverflowInt"))
	}
	return overflowsInt(v.kind(), x)
}

// OverflowUint reports whether v's type cannot hold x.
func (v Value) OverflowUint(x uint64) bool {
	if !v.CanUint() {
		panic(v.flag.misuse("reflect.Value.OverflowUint"))
	}
	return overflowsUint(v.kind(), x)
}

// OverflowFloat reports whether v's type cannot hold x.
func (v Value) OverflowFloat(x float64) bool {
	if !v.CanFloat() {
		panic(v.flag.misuse("reflect.Value.OverflowFloat"))
	}
	return v.typ.OverflowFloat(x)
}

// OverflowComplex reports whether v's type cannot hold x.
func (v Value) OverflowComplex(x complex128) bool {
	if !v.CanComplex() {
		panic(v.flag.misuse("reflect.Value.OverflowComplex"))
	}
	return v.typ.OverflowComplex(x)
}
