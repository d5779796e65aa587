// What the package's own tests take from its internals.

//goscript:replace-file export_test.go

package reflect

import "unicode"

func MakeRO(v Value) Value { return Value{v.typ, v.ptr, v.flag | flagStickyRO} }
func IsRO(v Value) bool    { return v.flag&flagStickyRO != 0 }

// IsExported reports whether the name of t, or of what it points to, is exported.
func IsExported(t Type) bool {
	if t.Name() == "" && t.Kind() == Pointer {
		t = t.Elem()
	}
	return t.Name() != "" && unicode.IsUpper([]rune(t.Name())[0])
}

// CallGC asks for a collection inside each call, whose frames are the host's here.
var CallGC = new(bool)

// The tests need these types to come from another package than theirs.
type (
	Buffer             struct{ buf []byte }
	EmbedWithUnexpMeth struct{}
	OtherPkgFields     struct{ OtherExported, otherUnexported int }
)

func (EmbedWithUnexpMeth) f() {}
