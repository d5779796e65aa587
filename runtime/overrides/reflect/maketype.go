// Types made at run time.

package reflect

import (
	"internal/goscript"
	"strconv"
	"unicode"
)

// PointerTo returns the type of a pointer to t.
func PointerTo(t Type) Type { return t.common().pointer() }

// PtrTo is PointerTo.
//
// Deprecated: Use [PointerTo].
func PtrTo(t Type) Type { return PointerTo(t) }

// SliceOf returns the type of a slice of t.
func SliceOf(t Type) Type { return mirror(goscript.SliceOf(t.common().desc)) }

// ArrayOf returns the type of an array of length elements.
func ArrayOf(length int, elem Type) Type {
	if length < 0 {
		panic("reflect: negative length passed to ArrayOf")
	}
	if size := elem.Size(); size > 0 && uintptr(length) > ^uintptr(0)/size {
		panic("reflect.ArrayOf: array size would exceed virtual address space")
	}
	return mirror(goscript.ArrayOf(elem.common().desc, length))
}

// MapOf returns the type of a map from key to elem.
func MapOf(key, elem Type) Type {
	if !key.Comparable() {
		panic("reflect.MapOf: invalid key type " + key.String())
	}
	return mirror(goscript.MapOf(key.common().desc, elem.common().desc))
}

// ChanOf returns the type of a channel of t.
func ChanOf(dir ChanDir, t Type) Type {
	if t.Size() >= 1<<16 {
		panic("reflect.ChanOf: element size too large")
	}
	if dir < RecvDir || dir > BothDir {
		panic("reflect.ChanOf: invalid dir")
	}
	return mirror(goscript.ChanOf(t.common().desc, int(dir)))
}

// FuncOf returns the type of a function.
func FuncOf(in, out []Type, variadic bool) Type {
	if variadic && (len(in) == 0 || in[len(in)-1].Kind() != Slice) {
		panic("reflect.FuncOf: last arg of variadic func must be slice")
	}
	if len(in)+len(out) > 128 {
		panic("reflect.FuncOf: too many arguments")
	}
	return mirror(goscript.FuncOf(descriptors(in), descriptors(out), variadic))
}

func descriptors(types []Type) []goscript.Type {
	descs := make([]goscript.Type, len(types))
	for i, t := range types {
		descs[i] = t.common().desc
	}
	return descs
}

// StructOf returns the type of a struct. It ignores each Offset and Index.
func StructOf(fields []StructField) Type {
	descs := make([]goscript.Field, len(fields))
	taken := make(map[string]bool)
	pkgPath := ""
	for i, f := range fields {
		checkField(f, "reflect.StructOf: field "+strconv.Itoa(i))
		if f.PkgPath != "" {
			if pkgPath != "" && pkgPath != f.PkgPath {
				panic("reflect.Struct: fields with different PkgPath " + pkgPath + " and " + f.PkgPath)
			}
			pkgPath = f.PkgPath
		}
		if taken[f.Name] && f.Name != "_" {
			panic("reflect.StructOf: duplicate field " + f.Name)
		}
		taken[f.Name] = true
		if f.Anonymous {
			checkPromotion(f.Type.common(), i, len(fields))
		}
		descs[i] = goscript.NewField(f.Name, f.PkgPath, f.Type.common().desc, string(f.Tag), f.Anonymous)
	}
	t := mirror(goscript.StructOf(descs))
	if t.sizeWraps() {
		panic("reflect.StructOf: struct size would exceed virtual address space")
	}
	return t
}

// sizeWraps reports whether the offsets of a struct's fields overflowed.
func (t *rtype) sizeWraps() bool {
	var end uintptr
	for i, f := range t.fields() {
		offset := goscript.OffsetOf(t.desc, i)
		if offset < end || offset+f.typ.Size() < offset {
			return true
		}
		end = offset + f.typ.Size()
	}
	return t.Size() < end
}

// checkPromotion refuses the embedded fields whose methods Go cannot promote.
func checkPromotion(t *rtype, index, fieldCount int) {
	const refusal = "reflect: embedded type with methods not implemented "
	switch {
	case t.Kind() == Interface || goscript.TypeNumMethod(t.desc) == 0:
	case index > 0:
		panic(refusal + "if type is not first field")
	case fieldCount > 1 && t.Kind() == Pointer:
		panic(refusal + "if there is more than one field")
	case fieldCount > 1 && t.isOnePointer():
		panic(refusal + "for non-pointer type")
	}
}

// isOnePointer reports whether Go keeps a value in an interface's own word.
func (t *rtype) isOnePointer() bool {
	switch t.Kind() {
	case Chan, Func, Map, Pointer, UnsafePointer:
		return true
	case Array:
		return t.Len() == 1 && t.elemType().isOnePointer()
	case Struct:
		return len(t.fields()) == 1 && t.fields()[0].typ.isOnePointer()
	}
	return false
}

func checkField(f StructField, numbered string) {
	named := `reflect.StructOf: field "` + f.Name + `"`
	switch {
	case f.Name == "":
		panic(numbered + " has no name")
	case !isIdentifier(f.Name):
		panic(numbered + " has invalid name")
	case f.Type == nil:
		panic(numbered + " has no type")
	case f.Anonymous && f.PkgPath != "":
		panic(named + " is anonymous but has PkgPath set")
	case f.PkgPath == "" && (f.Name[0] == '_' || 'a' <= f.Name[0] && f.Name[0] <= 'z'):
		panic(named + " is unexported but missing PkgPath")
	case !f.Anonymous:
	case f.Type.Kind() == Pointer && (f.Type.Elem().Kind() == Pointer || f.Type.Elem().Kind() == Interface):
		panic("reflect.StructOf: illegal embedded field type " + f.Type.String())
	case f.Type.Kind() == Interface && f.Type.NumMethod() > goscript.TypeNumExportedMethod(f.Type.common().desc):
		panic("reflect: embedded interface with unexported method(s) not implemented")
	}
}

func isIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return true
}
