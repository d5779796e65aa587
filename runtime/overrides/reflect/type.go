//goscript:replace-file abi.go arena.go badlinkname.go deepequal.go float32reg_generic.go makefunc.go map.go swapper.go type.go value.go

// Package reflect inspects and changes values of any type at run time. This
// form of it works on GoScript's type descriptors, not on Go's memory layout.
package reflect

import (
	"internal/goscript"
	"internal/reflectlite"
	"iter"
	"strconv"
)

// A Type is a Go type. Identical types are equal under ==.
type Type interface {
	Align() int
	AssignableTo(u Type) bool
	Bits() int
	CanSeq() bool
	CanSeq2() bool
	ChanDir() ChanDir
	Comparable() bool
	ConvertibleTo(u Type) bool
	Elem() Type
	Field(i int) StructField
	FieldAlign() int
	FieldByIndex(index []int) StructField
	FieldByName(name string) (StructField, bool)
	FieldByNameFunc(match func(string) bool) (StructField, bool)
	Fields() iter.Seq[StructField]
	Implements(u Type) bool
	In(i int) Type
	Ins() iter.Seq[Type]
	IsVariadic() bool
	Key() Type
	Kind() Kind
	Len() int
	Method(int) Method
	MethodByName(string) (Method, bool)
	Methods() iter.Seq[Method]
	Name() string
	NumField() int
	NumIn() int
	NumMethod() int
	NumOut() int
	Out(i int) Type
	Outs() iter.Seq[Type]
	OverflowComplex(x complex128) bool
	OverflowFloat(x float64) bool
	OverflowInt(x int64) bool
	OverflowUint(x uint64) bool
	PkgPath() string
	Size() uintptr
	String() string

	common() *rtype
}

// A Kind is a family of types.
type Kind uint

const (
	Invalid Kind = iota
	Bool
	Int
	Int8
	Int16
	Int32
	Int64
	Uint
	Uint8
	Uint16
	Uint32
	Uint64
	Uintptr
	Float32
	Float64
	Complex64
	Complex128
	Array
	Chan
	Func
	Interface
	Map
	Pointer
	Slice
	String
	Struct
	UnsafePointer
)

// Ptr is another name for Pointer.
const Ptr = Pointer

func (k Kind) String() string {
	if k > UnsafePointer {
		return "kind" + strconv.Itoa(int(k))
	}
	return goscript.KindName(uint8(k))
}

func (k Kind) isSigned() bool   { return Int <= k && k <= Int64 }
func (k Kind) isUnsigned() bool { return Uint <= k && k <= Uintptr }
func (k Kind) isInteger() bool  { return Int <= k && k <= Uintptr }
func (k Kind) isFloat() bool    { return k == Float32 || k == Float64 }
func (k Kind) isComplex() bool  { return k == Complex64 || k == Complex128 }

// A ChanDir is the direction of a channel type.
type ChanDir int

const (
	RecvDir ChanDir = 1 << iota
	SendDir
	BothDir = RecvDir | SendDir
)

func (d ChanDir) String() string {
	switch d {
	case RecvDir:
		return "<-chan"
	case SendDir:
		return "chan<-"
	case BothDir:
		return "chan"
	}
	return "ChanDir" + strconv.Itoa(int(d))
}

// An rtype is the one Type for a descriptor. It keeps what is asked for often.
type rtype struct {
	desc        goscript.Type
	kind        flag
	numMethod   int // -1 until counted
	name, text  string
	elem        *rtype
	fieldsMemo  []field
	methodsMemo map[string]int
}

func mirror(desc goscript.Type) *rtype {
	t := goscript.TypeMirror[rtype](desc)
	if t == nil {
		t = &rtype{desc: desc, kind: flag(goscript.TypeKind(desc)), numMethod: -1}
		t.name = withoutPackage(goscript.TypeName(desc))
		goscript.SetTypeMirror(desc, t)
	}
	return t
}

// TypeOf returns the dynamic type of i, or nil if i is nil.
func TypeOf(i any) Type {
	if i == nil {
		return nil
	}
	return mirror(goscript.TypeOf(i))
}

// TypeFor returns the Type of T.
func TypeFor[T any]() Type { return mirror(goscript.TypeFor[T]()) }

func (t *rtype) common() *rtype { return t }

func (t *rtype) mustBe(kind Kind, method, noun string) {
	if t.Kind() != kind {
		panic("reflect: " + method + " of non-" + noun + " type " + t.String())
	}
}

func (t *rtype) Kind() Kind       { return Kind(t.kind) }
func (t *rtype) PkgPath() string  { return goscript.TypePkgPath(t.desc) }
func (t *rtype) Size() uintptr    { return goscript.SizeOf(t.desc) }
func (t *rtype) Align() int       { return goscript.AlignOf(t.desc) }
func (t *rtype) FieldAlign() int  { return goscript.AlignOf(t.desc) }
func (t *rtype) Comparable() bool { return goscript.IsComparable(t.desc) }

func (t *rtype) String() string {
	if t.text == "" {
		t.text = goscript.TypeText(t.desc)
	}
	return t.text
}

func (t *rtype) Name() string {
	return t.name
}

func withoutPackage(name string) string {
	for i := range len(name) {
		if name[i] == '.' {
			return name[i+1:]
		}
	}
	return name
}

func (t *rtype) Bits() int {
	if t == nil {
		panic("reflect: Bits of nil Type")
	}
	if t.Kind() < Int || t.Kind() > Complex128 {
		panic("reflect: Bits of non-arithmetic Type " + t.String())
	}
	return int(t.Size()) * 8
}

func (t *rtype) elemType() *rtype {
	if t.elem == nil {
		desc := goscript.TypeElem(t.desc)
		if desc == nil {
			panic("reflect: Elem of invalid type " + t.String())
		}
		t.elem = mirror(desc)
	}
	return t.elem
}

func (t *rtype) keyType() *rtype { return mirror(goscript.TypeKey(t.desc)) }
func (t *rtype) pointer() *rtype { return mirror(goscript.PointerTo(t.desc)) }
func (t *rtype) Elem() Type      { return t.elemType() }

func (t *rtype) Key() Type {
	t.mustBe(Map, "Key", "map")
	return t.keyType()
}

func (t *rtype) Len() int {
	t.mustBe(Array, "Len", "array")
	return goscript.TypeLen(t.desc)
}

func (t *rtype) ChanDir() ChanDir {
	t.mustBe(Chan, "ChanDir", "chan")
	return ChanDir(goscript.TypeLen(t.desc))
}

func (t *rtype) IsVariadic() bool {
	t.mustBe(Func, "IsVariadic", "func")
	return goscript.TypeVariadic(t.desc)
}

func (t *rtype) NumIn() int {
	t.mustBe(Func, "NumIn", "func")
	return goscript.TypeNumIn(t.desc)
}

func (t *rtype) NumOut() int {
	t.mustBe(Func, "NumOut", "func")
	return goscript.TypeNumOut(t.desc)
}

// checkIndex panics as indexing a slice of this length would.
func checkIndex(i, length int) int {
	if i < 0 || i >= length {
		_ = make([]bool, length)[i]
	}
	return i
}

func (t *rtype) in(i int) *rtype  { return mirror(goscript.TypeIn(t.desc, i)) }
func (t *rtype) out(i int) *rtype { return mirror(goscript.TypeOut(t.desc, i)) }

func (t *rtype) In(i int) Type {
	t.mustBe(Func, "In", "func")
	return t.in(checkIndex(i, t.NumIn()))
}

func (t *rtype) Out(i int) Type {
	t.mustBe(Func, "Out", "func")
	return t.out(checkIndex(i, t.NumOut()))
}

// each yields at(0), at(1) and so on.
func each[T any](count int, at func(int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < count && yield(at(i)); i++ {
		}
	}
}

func (t *rtype) Ins() iter.Seq[Type] {
	t.mustBe(Func, "Ins", "func")
	return each(t.NumIn(), t.In)
}

func (t *rtype) Outs() iter.Seq[Type] {
	t.mustBe(Func, "Outs", "func")
	return each(t.NumOut(), t.Out)
}

func (t *rtype) OverflowInt(x int64) bool {
	if !t.Kind().isSigned() {
		panic("reflect: OverflowInt of non-int type " + t.String())
	}
	return overflowsInt(t.Kind(), x)
}

func (t *rtype) OverflowUint(x uint64) bool {
	if !t.Kind().isUnsigned() {
		panic("reflect: OverflowUint of non-uint type " + t.String())
	}
	return overflowsUint(t.Kind(), x)
}

func (t *rtype) OverflowFloat(x float64) bool {
	if !t.Kind().isFloat() {
		panic("reflect: OverflowFloat of non-float type " + t.String())
	}
	return t.Kind() == Float32 && overflowsFloat32(x)
}

func (t *rtype) OverflowComplex(x complex128) bool {
	if !t.Kind().isComplex() {
		panic("reflect: OverflowComplex of non-complex type " + t.String())
	}
	return t.Kind() == Complex64 && (overflowsFloat32(real(x)) || overflowsFloat32(imag(x)))
}

func (t *rtype) Implements(u Type) bool {
	if u == nil {
		panic("reflect: nil type passed to Type.Implements")
	}
	if u.Kind() != Interface {
		panic("reflect: non-interface type passed to Type.Implements")
	}
	return goscript.TypeImplements(t.desc, u.common().desc)
}

func (t *rtype) AssignableTo(u Type) bool {
	if u == nil {
		panic("reflect: nil type passed to Type.AssignableTo")
	}
	to := u.common().desc
	return goscript.AssignableAsIs(t.desc, to) || goscript.Implements(t.desc, to)
}

func (t *rtype) ConvertibleTo(u Type) bool {
	if u == nil {
		panic("reflect: nil type passed to Type.ConvertibleTo")
	}
	return conversionBetween(t, u.common()) != impossible
}

func (t *rtype) CanSeq() bool {
	return t.Kind().isInteger() || t.Kind() == Chan || t.hasElements() || canRangeFunc(t)
}
func (t *rtype) CanSeq2() bool { return t.hasElements() || canRangeFunc2(t) }

func (t *rtype) hasElements() bool {
	k := t.Kind()
	return k == Array || k == Slice || k == String || k == Map || k == Pointer && t.elemType().Kind() == Array
}

// isIterator reports whether t is a function that yields so many values at a time.
func (t *rtype) isIterator(values int) bool {
	if t.Kind() != Func || t.NumIn() != 1 || t.NumOut() != 0 {
		return false
	}
	yield := t.in(0)
	return yield.Kind() == Func && yield.NumIn() == values && yield.NumOut() == 1 &&
		yield.out(0).desc == goscript.TypeFor[bool]()
}

// Go's own iter.go uses these three.
func canRangeFunc(t *rtype) bool  { return t.isIterator(1) }
func canRangeFunc2(t *rtype) bool { return t.isIterator(2) }
func (v Value) abiType() *rtype   { return v.Type().common() }

// Swapper returns a function that swaps two elements of a slice.
func Swapper(slice any) func(i, j int) {
	ValueOf(slice).mustBe(Slice, "Swapper")
	return reflectlite.Swapper(slice)
}
