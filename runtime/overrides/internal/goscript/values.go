// Intrinsics for values whose type is known only at run time.
//
// A struct or array that one of them returns is borrowed, and one that it keeps
// must be a copy.

package goscript

import "unsafe"

// A Raw is a value of any type, without that type. Only a Raw of a pointer, map,
// channel or function may be compared with nil.
//
//goscript:opaque
type Raw *struct{}

// ToRaw forgets the type of v, and [FromRaw] asserts it without a check. The
// type may differ from the true one in names, and in Raw for an element type,
// but never in size: the virtual machine has Go's memory layout.
//
//goscript:pure
func ToRaw[T any](v T) Raw

//goscript:pure
func FromRaw[T any](v Raw) T

// ValueOf returns the value in an interface that is not nil.
//
//goscript:pure
func ValueOf(v any) Raw

// PeekValue and PeekType are [ValueOf] and [TypeOf], for a caller that looks at
// the value only through intrinsics that let nothing escape.
//
//goscript:pure
//goscript:noescape
func PeekValue(v any) Raw

//goscript:pure
//goscript:noescape
func PeekType(v any) Type

// Box returns an interface that holds v, which has a concrete type.
//
//goscript:pure
func Box(t Type, v Raw) any

//goscript:noescape
func ZeroValue(t Type) Raw

func CopyValue(v Raw, t Type) Raw

// ValueEqual is ==, for a comparable type.
//
//goscript:noescape
func ValueEqual(a, b Raw, t Type) bool

// Hash agrees with ==, and panics if v is not comparable.
//
//goscript:noescape
func Hash(v any) uint32

// NewPointer returns a pointer to a new variable of type t.
func NewPointer(v Raw, t Type) Raw

func Load(pointer Raw, t Type) Raw

func Store(pointer, v Raw, t Type)

func FieldValue(v Raw, f Field) Raw

func FieldPointer(pointer Raw, f Field) Raw

func ArrayValue(array Raw, i int, elem Type) Raw

// IndexPointer points to element i of a slice.
func IndexPointer(s Raw, i int, elem Type) Raw

// ArrayPointer points to element i, given a pointer to an array.
func ArrayPointer(pointer Raw, i int, elem Type) Raw

// ObjectAddress identifies a pointer or a map.
//
//goscript:noescape
func ObjectAddress(v Raw) uintptr

// SliceAddress identifies the start of a slice.
//
//goscript:noescape
func SliceAddress(s Raw) uintptr

//goscript:noescape
func MakeSlice(elem Type, len, cap int) Raw

func Reslice(s Raw, low, high, max int, elem Type) Raw

// GrowSlice copies s to a new array with room for needed elements.
func GrowSlice(s Raw, needed int, elem Type) Raw

func CopySlice(to, from Raw, elem Type) int

//goscript:noescape
func ClearSlice(s Raw, elem Type)

//goscript:noescape
func SwapElements(s Raw, i, j int, elem Type)

//goscript:pure
func ArrayAsSlice(pointer Raw, length int) Raw

func SliceToArray(s Raw, length int) Raw

// SameStart reports whether two slices start at the same element.
//
//goscript:pure
//goscript:noescape
func SameStart(a, b Raw) bool

// Overlap reports whether two slices have an element in common.
//
//goscript:pure
//goscript:noescape
func Overlap[E any](a, b []E) bool

// SortByHost sorts s, if the host can do so faster and with Go's result.
//
//goscript:noescape
func SortByHost[E any](s []E) (sorted bool)

//goscript:noescape
func MakeMap(key, elem Type) Raw

//goscript:noescape
func CloneMap[M any](m M) M

func MapFind(m, key Raw, keyType Type) (value Raw, found bool)

func MapIterate(m Raw) (iterator Raw)

func MapNext(iterator Raw) (key, value Raw, ok bool)

//goscript:noescape
func NewChan(elem Type, capacity int) Raw

func SendCase(c, v Raw) Raw

func RecvCase(c Raw) Raw

// SelectWaiting performs one of the cases, and returns its index.
//
//goscript:suspends
func SelectWaiting(cases []Raw) int

// SelectAtOnce returns -1 if no case is ready.
func SelectAtOnce(cases []Raw) int

// Received returns the outcome of a [RecvCase] that was chosen.
func Received(chosen Raw) (v Raw, ok bool)

//goscript:calls
func CallFunc(fn Raw, args []Raw, resultCount int, signature Type) []Raw

// MakeFunc returns a function that gives unpack(body(pack(arguments))). When it
// is deferred, body can recover.
//
//goscript:wraps
func MakeFunc[V any](paramCount int, pack func([]Raw) V, body func(V) V, unpack func(V) []Raw, signature Type) Raw

// MethodFunc returns method i of t as a function that takes the receiver first.
//
//goscript:wraps
//goscript:reflects-methods
func MethodFunc(t Type, i int) Raw

// BindMethod returns a method value. If indirect, receiver is a pointer that
// each call reads.
//
//goscript:wraps
//goscript:reflects-methods
func BindMethod(t Type, i int, receiver Raw, indirect bool) Raw

func UnsafeFrom(pointer Raw, elem Type) unsafe.Pointer

//goscript:aliases
func UnsafeTo(p unsafe.Pointer, elem Type) Raw

func UnsafeSlice(pointer Raw, length int, elem Type) Raw

func UnsafeSliceData(s Raw, elem Type) Raw

// StringData is unsafe.StringData for an address that the caller may look at.
// In JavaScript it is a fatal error, unless the program's strings are views.
func StringData(s string) *byte

//goscript:pure
//goscript:noescape
func Float64bits(f float64) uint64

//goscript:pure
//goscript:noescape
func Float64frombits(bits uint64) float64

//goscript:pure
//goscript:noescape
func Float32bits(f float32) uint32

//goscript:pure
//goscript:noescape
func Float32frombits(bits uint32) float32
