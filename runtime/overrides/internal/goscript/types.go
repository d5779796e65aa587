// Intrinsics that read and build type descriptors.

package goscript

// A Type is a type's descriptor. Identical types have the same one.
//
//goscript:opaque
type Type *struct{}

// A Field describes a field of a struct.
//
//goscript:opaque
type Field *struct{}

//goscript:pure
//goscript:noescape
func TypeFor[T any]() Type

// TypeOf returns the dynamic type of v, or nil.
//
//goscript:pure
func TypeOf(v any) Type

// TypeKind returns a reflect.Kind.
//
//goscript:pure
//goscript:noescape
func TypeKind(t Type) uint8

// TypeName returns the name with its package's, or "" for an unnamed type.
//
//goscript:pure
//goscript:noescape
func TypeName(t Type) string

//goscript:pure
//goscript:noescape
func TypePkgPath(t Type) string

//goscript:pure
//goscript:noescape
func TypeText(t Type) string

//goscript:pure
//goscript:noescape
func TypeElem(t Type) Type

//goscript:pure
//goscript:noescape
func TypeKey(t Type) Type

// TypeLen returns an array's length or a channel's reflect.ChanDir.
//
//goscript:pure
//goscript:noescape
func TypeLen(t Type) int

//goscript:pure
//goscript:noescape
func TypeNumIn(t Type) int

//goscript:pure
//goscript:noescape
func TypeIn(t Type, i int) Type

//goscript:pure
//goscript:noescape
func TypeNumOut(t Type) int

//goscript:pure
//goscript:noescape
func TypeOut(t Type, i int) Type

//goscript:pure
//goscript:noescape
func TypeVariadic(t Type) bool

//goscript:pure
//goscript:noescape
func TypeNumField(t Type) int

//goscript:pure
//goscript:noescape
func TypeField(t Type, i int) Field

//goscript:pure
//goscript:noescape
func SizeOf(t Type) uintptr

//goscript:pure
//goscript:noescape
func AlignOf(t Type) int

//goscript:pure
//goscript:noescape
func OffsetOf(t Type, field int) uintptr

//goscript:pure
//goscript:noescape
func IsComparable(t Type) bool

//goscript:pure
//goscript:noescape
func TypeImplements(t, iface Type) bool

// TypeMirror returns what [SetTypeMirror] stored, or nil.
//
//goscript:noescape
func TypeMirror[M any](t Type) *M

//goscript:noescape
func SetTypeMirror[M any](t Type, mirror *M)

//goscript:pure
//goscript:noescape
func FieldName(f Field) string

//goscript:pure
//goscript:noescape
func FieldPkgPath(f Field) string

//goscript:pure
//goscript:noescape
func FieldTag(f Field) string

//goscript:pure
//goscript:noescape
func FieldEmbedded(f Field) bool

//goscript:pure
//goscript:noescape
func FieldType(f Field) Type

// TypeNumMethod returns the size of the method set. Exported methods come first.
//
//goscript:pure
//goscript:noescape
func TypeNumMethod(t Type) int

//goscript:pure
//goscript:noescape
func TypeNumExportedMethod(t Type) int

//goscript:pure
//goscript:noescape
func TypeMethodName(t Type, i int) string

//goscript:pure
//goscript:noescape
func TypeMethodPkgPath(t Type, i int) string

// TypeMethodSignature returns a method's type, without the receiver.
//
//goscript:pure
//goscript:noescape
//goscript:reflects-methods
func TypeMethodSignature(t Type, i int) Type

//goscript:pure
//goscript:noescape
func PointerTo(elem Type) Type

//goscript:pure
//goscript:noescape
func SliceOf(elem Type) Type

//goscript:pure
//goscript:noescape
func ArrayOf(elem Type, length int) Type

//goscript:pure
//goscript:noescape
func MapOf(key, elem Type) Type

//goscript:pure
//goscript:noescape
func ChanOf(elem Type, dir int) Type

//goscript:noescape
func FuncOf(params, results []Type, variadic bool) Type

//goscript:noescape
func NewField(name, pkgPath string, t Type, tag string, embedded bool) Field

// StructOf promotes the exported methods of embedded fields.
//
//goscript:noescape
func StructOf(fields []Field) Type

// KindName spells a reflect.Kind.
//
//goscript:pure
//goscript:noescape
func KindName(kind uint8) string

// Opaque returns the type of what a map, channel or function points to.
//
//goscript:pure
//goscript:noescape
func Opaque() Type
