// Conversions.

package reflect

import (
	"internal/goscript"
	"strconv"
)

type conversion int

const (
	impossible conversion = iota
	sameValue
	betweenNumbers
	integerToString
	stringToSlice
	sliceToString
	sliceToArray
	sliceToArrayPointer
	toInterface
)

func conversionBetween(from, to *rtype) conversion {
	f, t := from.Kind(), to.Kind()
	switch {
	case goscript.SameUnderlying(from.desc, to.desc, false), goscript.AssignableAsIs(from.desc, to.desc):
		return sameValue
	case (f.isInteger() || f.isFloat()) && (t.isInteger() || t.isFloat()), f.isComplex() && t.isComplex():
		return betweenNumbers
	case f.isInteger() && t == String:
		return integerToString
	case f == String && to.isBytesOrRunes():
		return stringToSlice
	case t == String && from.isBytesOrRunes():
		return sliceToString
	case f == Slice && to.isArrayOf(from.elemType()):
		return sliceToArray
	case f == Slice && t == Pointer && to.elemType().isArrayOf(from.elemType()):
		return sliceToArrayPointer
	case f == Pointer && t == Pointer && from.Name() == "" && to.Name() == "" &&
		goscript.SameUnderlying(from.elemType().desc, to.elemType().desc, false):
		return sameValue
	case goscript.Implements(from.desc, to.desc):
		return toInterface
	}
	return impossible
}

func (t *rtype) isArrayOf(elem *rtype) bool { return t.Kind() == Array && t.elemType() == elem }

func (t *rtype) isBytesOrRunes() bool {
	if t.Kind() != Slice {
		return false
	}
	elem := t.elemType()
	return elem.PkgPath() == "" && (elem.Kind() == Uint8 || elem.Kind() == Int32)
}

// CanConvert reports whether Convert would succeed.
func (v Value) CanConvert(t Type) bool {
	switch conversionBetween(v.Type().common(), t.common()) {
	case impossible:
		return false
	case sliceToArray:
		return v.Len() >= t.Len()
	case sliceToArrayPointer:
		return v.Len() >= t.Elem().Len()
	}
	return true
}

// Convert is the conversion t(v).
func (v Value) Convert(t Type) Value {
	return t.common().holding(v.converted(t.common()), v.flag.ro())
}

func (v Value) converted(t *rtype) goscript.Raw {
	switch conversionBetween(v.typ, t) {
	case sameValue:
		return goscript.CopyValue(v.raw(), t.desc)
	case betweenNumbers:
		return v.convertedNumber(t.Kind())
	case integerToString:
		if x := v.integerBits(); x == int64(rune(x)) {
			return goscript.ToRaw(string(rune(x)))
		}
		return goscript.ToRaw("\uFFFD")
	case stringToSlice:
		if t.elemType().Kind() == Uint8 {
			return goscript.ToRaw([]byte(v.String()))
		}
		return goscript.ToRaw([]rune(v.String()))
	case sliceToString:
		if v.typ.elemType().Kind() == Uint8 {
			return goscript.ToRaw(string(v.Bytes()))
		}
		return goscript.ToRaw(string(get[[]rune](v)))
	case sliceToArray:
		v.mustFill(t.Len(), "array")
		array := New(t).Elem()
		goscript.CopySlice(array.elements(), v.raw(), t.elemType().desc)
		return array.raw()
	case sliceToArrayPointer:
		v.mustFill(t.elemType().Len(), "pointer to array")
		return goscript.SliceToArray(v.raw(), t.elemType().Len())
	case toInterface:
		return goscript.ToRaw(v.box())
	}
	panic("reflect.Value.Convert: value of type " + v.typ.String() + " cannot be converted to type " + t.String())
}

func (v Value) mustFill(length int, target string) {
	if v.Len() < length {
		panic("reflect: cannot convert slice with length " + strconv.Itoa(v.Len()) + " to " + target +
			" with length " + strconv.Itoa(length))
	}
}

func (v Value) integerBits() int64 {
	if v.CanInt() {
		return v.Int()
	}
	return int64(v.Uint())
}

func (v Value) convertedNumber(to Kind) goscript.Raw {
	switch {
	case to.isComplex():
		return rawComplex(to, v.Complex())
	case to.isFloat() && v.CanInt():
		return rawFloat(to, float64(v.Int()))
	case to.isFloat() && v.CanUint():
		return rawFloat(to, float64(v.Uint()))
	case to.isFloat():
		return rawFloat(to, v.Float())
	case !v.CanFloat():
		return rawInteger(to, v.integerBits())
	case to.isSigned():
		return rawInteger(to, int64(v.Float()))
	}
	return rawInteger(to, int64(uint64(v.Float())))
}
