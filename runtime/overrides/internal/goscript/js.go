// Intrinsics for package syscall/js. Only a JavaScript host has them.

package goscript

// A JsValue is any JavaScript value. Nil is undefined, and == is ===.
//
//goscript:opaque
type JsValue *struct{}

//goscript:pure
func JsGlobal() JsValue

//goscript:pure
func JsNull() JsValue

//goscript:pure
func JsFromBool(b bool) JsValue

//goscript:pure
func JsFromNumber(n float64) JsValue

//goscript:pure
func JsFromString(s string) JsValue

// JsTypeOf is the typeof operator, except that it gives "null" for null.
//
//goscript:pure
func JsTypeOf(v JsValue) string

func JsToBool(v JsValue) bool
func JsToNumber(v JsValue) float64
func JsToString(v JsValue) string
func JsGet(target, key JsValue) JsValue
func JsSet(target, key, v JsValue)
func JsDelete(target, key JsValue)
func JsInstanceOf(v, class JsValue) bool

// JsApply and JsConstruct give the result, or else what was thrown.
func JsApply(callee, this JsValue, args []JsValue) (v JsValue, ok bool)
func JsConstruct(callee JsValue, args []JsValue) (v JsValue, ok bool)

// JsCopyBytes returns how many bytes it copied, or -1 if array does not hold bytes.
func JsCopyBytes(array JsValue, b []byte, toGo bool) int

// JsFunction returns a function that gives convert(body(accept(arguments))),
// unless accept refuses the call. If body can wait, it runs in a new goroutine
// and the result is a promise.
func JsFunction[V any](
	body func(this V, args []V) any,
	accept func(this JsValue, args []JsValue) (V, []V, bool),
	convert func(result any) JsValue,
) JsValue

// HoldForHost changes the count of callbacks through which the host could wake
// a goroutine. While there are any, an idle program is not deadlocked.
func HoldForHost(change int)
