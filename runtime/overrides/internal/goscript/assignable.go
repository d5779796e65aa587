// Go's rules of type identity, for packages reflect and internal/reflectlite.

package goscript

// The values of reflect.Kind that these rules tell apart.
const (
	kindArray     = 17
	kindChan      = 18
	kindFunc      = 19
	kindInterface = 20
	kindMap       = 21
	kindPointer   = 22
	kindSlice     = 23
	kindStruct    = 25

	bothDirections = 3
)

// Implements reports whether iface is an interface type that t implements.
func Implements(t, iface Type) bool {
	return TypeKind(iface) == kindInterface && TypeImplements(t, iface)
}

// AssignableAsIs reports whether a value can be assigned without being put in
// an interface.
func AssignableAsIs(from, to Type) bool {
	if from == to {
		return true
	}
	if TypeName(from) != "" && TypeName(to) != "" {
		return false
	}
	if TypeKind(from) == kindChan && TypeKind(to) == kindChan && TypeLen(from) == bothDirections {
		return TypeElem(from) == TypeElem(to)
	}
	return SameUnderlying(from, to, true)
}

// SameUnderlying reports whether the underlying types are identical, with or
// without regard to struct tags.
func SameUnderlying(a, b Type, tags bool) bool {
	if a == b {
		return true
	}
	if TypeKind(a) != TypeKind(b) {
		return false
	}
	switch TypeKind(a) {
	case kindArray, kindChan, kindPointer, kindSlice:
		return TypeLen(a) == TypeLen(b) && identical(TypeElem(a), TypeElem(b), tags)
	case kindMap:
		return identical(TypeKey(a), TypeKey(b), tags) && identical(TypeElem(a), TypeElem(b), tags)
	case kindInterface:
		return TypeNumMethod(a) == TypeNumMethod(b) && TypeImplements(a, b)
	case kindFunc:
		return sameSignature(a, b, tags)
	case kindStruct:
		return sameFields(a, b, tags)
	}
	return true
}

func identical(a, b Type, tags bool) bool {
	return a == b || !tags && TypeName(a) == "" && TypeName(b) == "" && SameUnderlying(a, b, false)
}

func sameSignature(a, b Type, tags bool) bool {
	same := TypeNumIn(a) == TypeNumIn(b) && TypeNumOut(a) == TypeNumOut(b) && TypeVariadic(a) == TypeVariadic(b)
	for i := 0; same && i < TypeNumIn(a); i++ {
		same = identical(TypeIn(a, i), TypeIn(b, i), tags)
	}
	for i := 0; same && i < TypeNumOut(a); i++ {
		same = identical(TypeOut(a, i), TypeOut(b, i), tags)
	}
	return same
}

func sameFields(a, b Type, tags bool) bool {
	same := TypeNumField(a) == TypeNumField(b)
	for i := 0; same && i < TypeNumField(a); i++ {
		f, g := TypeField(a, i), TypeField(b, i)
		same = FieldName(f) == FieldName(g) && FieldPkgPath(f) == FieldPkgPath(g) &&
			FieldEmbedded(f) == FieldEmbedded(g) && (!tags || FieldTag(f) == FieldTag(g)) &&
			identical(FieldType(f), FieldType(g), tags)
	}
	return same
}
