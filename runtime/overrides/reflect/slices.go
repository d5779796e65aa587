// Slices and arrays.

package reflect

import "internal/goscript"

// MakeSlice is make for a slice.
func MakeSlice(typ Type, len, cap int) Value {
	switch {
	case typ.Kind() != Slice:
		panic("reflect.MakeSlice of non-slice type")
	case len < 0:
		panic("reflect.MakeSlice: negative len")
	case cap < 0:
		panic("reflect.MakeSlice: negative cap")
	case len > cap:
		panic("reflect.MakeSlice: len > cap")
	}
	t := typ.common()
	return t.holding(goscript.MakeSlice(t.elemType().desc, len, cap), 0)
}

// Len is len(v).
func (v Value) Len() int {
	switch v.kind() {
	case Slice:
		return len(get[[]goscript.Raw](v))
	case String:
		return len(get[string](v))
	case Map:
		return len(get[rawMap](v))
	case Chan:
		return len(get[chan goscript.Raw](v))
	}
	return v.arrayLength("reflect.Value.Len")
}

// Cap is cap(v).
func (v Value) Cap() int {
	switch v.kind() {
	case Slice:
		return cap(get[[]goscript.Raw](v))
	case Chan:
		return cap(get[chan goscript.Raw](v))
	}
	return v.arrayLength("reflect.Value.Cap")
}

func (v Value) arrayLength(method string) int {
	if v.kind() != Pointer {
		v.flag.mustBe(Array, method)
		return v.typ.Len()
	}
	if v.typ.elemType().Kind() != Array {
		panic("reflect: call of " + method + " on ptr to non-array Value")
	}
	return v.typ.elemType().Len()
}

// Index is v[i], for an array, a slice or a string.
func (v Value) Index(i int) Value {
	switch v.kind() {
	case Slice:
		s := get[[]goscript.Raw](v)
		if i < 0 || i >= len(s) {
			panic("reflect: slice index out of range")
		}
		elem := v.typ.elemType()
		return elem.holding(goscript.IndexPointer(goscript.ToRaw(s), i, elem.desc), v.flag.ro()|flagAddr)
	case Array:
		if i < 0 || i >= v.typ.Len() {
			panic("reflect: array index out of range")
		}
		elem := v.typ.elemType()
		if v.flag&flagAddr != 0 {
			return elem.holding(goscript.ArrayPointer(v.ptr, i, elem.desc), v.flag.ro()|flagAddr)
		}
		return elem.holding(goscript.ArrayValue(v.ptr, i, elem.desc), v.flag.ro())
	case String:
		s := get[string](v)
		if i < 0 || i >= len(s) {
			panic("reflect: string index out of range")
		}
		return mirror(goscript.TypeFor[byte]()).holding(goscript.ToRaw(s[i]), v.flag.ro())
	}
	panic(v.flag.misuse("reflect.Value.Index"))
}

// elements returns a slice as it is, and an array as a slice of all of it.
func (v Value) elements() goscript.Raw {
	if v.kind() == Slice {
		return v.raw()
	}
	pointer := v.ptr
	if v.flag&flagAddr == 0 {
		pointer = goscript.NewPointer(v.ptr, v.typ.desc)
	}
	return goscript.ArrayAsSlice(pointer, v.typ.Len())
}

// Bytes returns the bytes of a slice, or of an array that is a variable.
func (v Value) Bytes() []byte {
	if v.kind() != Slice && v.kind() != Array {
		panic(v.flag.misuse("reflect.Value.Bytes"))
	}
	if v.typ.elemType().Kind() != Uint8 {
		panic("reflect.Value.Bytes of non-byte " + v.kind().String())
	}
	if v.kind() == Array && !v.CanAddr() {
		panic("reflect.Value.Bytes of unaddressable byte array")
	}
	return goscript.FromRaw[[]byte](v.elements())
}

// SetBytes assigns to a variable that is a slice of bytes.
func (v Value) SetBytes(x []byte) {
	v.flag.mustBeSettable(v.kind() == Slice, "reflect.Value.SetBytes")
	if v.typ.elemType().Kind() != Uint8 {
		panic("reflect.Value.SetBytes of non-byte slice")
	}
	put(v, x)
}

// Slice is v[i:j].
func (v Value) Slice(i, j int) Value {
	if v.kind() == String {
		s := get[string](v)
		if i < 0 || j < i || j > len(s) {
			panic("reflect.Value.Slice: string slice index out of bounds")
		}
		return v.typ.holding(goscript.ToRaw(s[i:j]), v.flag&flagRO)
	}
	v.mustBeSliceable("reflect.Value.Slice")
	return v.reslice(i, j, v.Cap(), "reflect.Value.Slice")
}

// Slice3 is v[i:j:k].
func (v Value) Slice3(i, j, k int) Value {
	v.mustBeSliceable("reflect.Value.Slice3")
	return v.reslice(i, j, k, "reflect.Value.Slice3")
}

func (v Value) mustBeSliceable(method string) {
	if v.kind() != Array {
		v.flag.mustBe(Slice, method)
	} else if !v.CanAddr() {
		panic(method + ": slice of unaddressable array")
	}
}

func (v Value) reslice(i, j, k int, method string) Value {
	if i < 0 || j < i || k < j || k > v.Cap() {
		panic(method + ": slice index out of bounds")
	}
	t, elem := v.typ, v.typ.elemType().desc
	if v.kind() == Array {
		t = mirror(goscript.SliceOf(elem))
	}
	return t.holding(goscript.Reslice(v.elements(), i, j, k, elem), v.flag.ro())
}

// SetLen changes the length of a slice variable.
func (v Value) SetLen(n int) {
	v.flag.mustBeSettable(v.kind() == Slice, "reflect.Value.SetLen")
	s := get[[]goscript.Raw](v)
	if n < 0 || n > cap(s) {
		panic("reflect: slice length out of range in SetLen")
	}
	put(v, s[:n])
}

// SetCap lowers the capacity of a slice variable.
func (v Value) SetCap(n int) {
	v.flag.mustBeSettable(v.kind() == Slice, "reflect.Value.SetCap")
	s := get[[]goscript.Raw](v)
	if n < len(s) || n > cap(s) {
		panic("reflect: slice capacity out of range in SetCap")
	}
	put(v, s[:len(s):n])
}

// Grow makes room in a slice variable for n more elements.
func (v Value) Grow(n int) {
	v.flag.mustBeSettable(v.kind() == Slice, "reflect.Value.Grow")
	put(v, withRoom(get[[]goscript.Raw](v), n, v.typ.elemType().desc))
}

// withRoom keeps the elements between the length and the capacity too.
func withRoom(s []goscript.Raw, n int, elem goscript.Type) []goscript.Raw {
	switch {
	case n < 0:
		panic("reflect.Value.Grow: negative len")
	case len(s)+n < 0:
		panic("reflect.Value.Grow: slice overflow")
	case len(s)+n <= cap(s):
		return s
	}
	whole := goscript.Reslice(goscript.ToRaw(s), 0, cap(s), cap(s), elem)
	return goscript.FromRaw[[]goscript.Raw](goscript.GrowSlice(whole, len(s)+n, elem))[:len(s)]
}

func (v Value) extended(n int, method string) Value {
	v.flag.mustBeExported(method)
	elem := v.typ.elemType().desc
	s := withRoom(get[[]goscript.Raw](v), n, elem)
	return v.typ.holding(goscript.Reslice(goscript.ToRaw(s), 0, len(s)+n, cap(s), elem), 0)
}

// Append is append(s, x...).
func Append(s Value, x ...Value) Value {
	s.flag.mustBe(Slice, "reflect.Append")
	start := s.Len()
	longer := s.extended(len(x), "reflect.Append")
	for i := range x {
		longer.Index(start + i).Set(x[i])
	}
	return longer
}

// AppendSlice is append(s, t...).
func AppendSlice(s, t Value) Value {
	s.flag.mustBe(Slice, "reflect.AppendSlice")
	t.flag.mustBe(Slice, "reflect.AppendSlice")
	mustHaveSameElements(s.typ, t.typ, "reflect.AppendSlice")
	longer := s.extended(t.Len(), "reflect.AppendSlice")
	Copy(longer.Slice(s.Len(), longer.Len()), t)
	return longer
}

func mustHaveSameElements(a, b *rtype, method string) {
	if a.elemType() != b.elemType() {
		panic(method + ": " + a.elemType().String() + " != " + b.elemType().String())
	}
}

// Copy is copy(dst, src), which may also be arrays.
func Copy(dst, src Value) int {
	if dst.kind() == Array {
		dst.flag.mustBeAssignable("reflect.Copy")
	} else {
		dst.flag.mustBe(Slice, "reflect.Copy")
	}
	dst.flag.mustBeExported("reflect.Copy")
	fromString := src.kind() == String && dst.typ.elemType().Kind() == Uint8
	if !fromString && src.kind() != Array {
		src.flag.mustBe(Slice, "reflect.Copy")
	}
	src.flag.mustBeExported("reflect.Copy")
	if fromString {
		return copy(dst.Bytes(), src.String())
	}
	mustHaveSameElements(dst.typ, src.typ, "reflect.Copy")
	return goscript.CopySlice(dst.elements(), src.elements(), dst.typ.elemType().desc)
}

// Clear is clear(v).
func (v Value) Clear() {
	if v.kind() == Map {
		clear(get[rawMap](v))
		return
	}
	v.flag.mustBe(Slice, "reflect.Value.Clear")
	goscript.ClearSlice(v.raw(), v.typ.elemType().desc)
}
