// JavaScript values, held directly.

//goscript:replace-package

// Package js gives access to the JavaScript host.
package js

import "internal/goscript"

// A Value is a JavaScript value. The zero Value is undefined.
type Value struct {
	_   [0]func() // not comparable
	raw goscript.JsValue
}

// A Type is a result of JavaScript's typeof, with null set apart.
type Type int

const (
	TypeUndefined Type = iota
	TypeNull
	TypeBoolean
	TypeNumber
	TypeString
	TypeSymbol
	TypeObject
	TypeFunction
)

var typeNames = [...]string{"undefined", "null", "boolean", "number", "string", "symbol", "object", "function"}

func (t Type) String() string {
	if t < 0 || int(t) >= len(typeNames) {
		panic("bad type")
	}
	return typeNames[t]
}

// An Error is something that JavaScript threw.
type Error struct {
	Value
}

func (e Error) Error() string { return "JavaScript error: " + e.Get("message").String() }

// A ValueError is the value of the panic for a method that a Value's type lacks.
type ValueError struct {
	Method string
	Type   Type
}

func (e *ValueError) Error() string {
	return "syscall/js: call of " + e.Method + " on " + e.Type.String()
}

func Undefined() Value { return Value{} }
func Null() Value      { return Value{raw: goscript.JsNull()} }
func Global() Value    { return Value{raw: goscript.JsGlobal()} }

// ValueOf converts a Value, a Func, nil, a boolean, a number, a string, a []any
// or a map[string]any. It panics on anything else.
func ValueOf(x any) Value { return Value{raw: convert(x)} }

func convert(x any) goscript.JsValue {
	switch x := x.(type) {
	case Value:
		return x.raw
	case Func:
		return x.raw
	case nil:
		return goscript.JsNull()
	case bool:
		return goscript.JsFromBool(x)
	case string:
		return goscript.JsFromString(x)
	case []any:
		array := Global().Get("Array").New(len(x))
		for i, element := range x {
			array.SetIndex(i, element)
		}
		return array.raw
	case map[string]any:
		object := Global().Get("Object").New()
		for key, value := range x {
			object.Set(key, value)
		}
		return object.raw
	}
	return goscript.JsFromNumber(number(x))
}

func number(x any) float64 {
	switch x := x.(type) {
	case int:
		return float64(x)
	case int8:
		return float64(x)
	case int16:
		return float64(x)
	case int32:
		return float64(x)
	case int64:
		return float64(x)
	case uint:
		return float64(x)
	case uint8:
		return float64(x)
	case uint16:
		return float64(x)
	case uint32:
		return float64(x)
	case uint64:
		return float64(x)
	case uintptr:
		return float64(x)
	case float32:
		return float64(x)
	case float64:
		return x
	}
	panic("ValueOf: invalid value")
}

func convertAll(args []any) []goscript.JsValue {
	values := make([]goscript.JsValue, len(args))
	for i, arg := range args {
		values[i] = convert(arg)
	}
	return values
}

func (v Value) Type() Type {
	name := goscript.JsTypeOf(v.raw)
	for t := range typeNames {
		if typeNames[t] == name {
			return Type(t)
		}
	}
	panic("bad type flag")
}

func (v Value) Equal(w Value) bool      { return v.raw == w.raw }
func (v Value) IsUndefined() bool       { return v.raw == nil }
func (v Value) IsNull() bool            { return v.raw == goscript.JsNull() }
func (v Value) IsNaN() bool             { return !v.Equal(v) }
func (v Value) Truthy() bool            { return goscript.JsToBool(v.raw) }
func (v Value) InstanceOf(t Value) bool { return goscript.JsInstanceOf(v.raw, t.raw) }

// as returns v's content for a method that needs type t. A function is an object.
func (v Value) as(t Type, method string) goscript.JsValue {
	if actual := v.Type(); actual != t && (t != TypeObject || actual != TypeFunction) {
		panic(&ValueError{"Value." + method, actual})
	}
	return v.raw
}

func (v Value) Bool() bool     { return goscript.JsToBool(v.as(TypeBoolean, "Bool")) }
func (v Value) Float() float64 { return goscript.JsToNumber(v.as(TypeNumber, "Float")) }
func (v Value) Int() int       { return int(goscript.JsToNumber(v.as(TypeNumber, "Int"))) }

// String returns a string's text, and a description such as "<number: 1>" of
// any other value.
func (v Value) String() string {
	switch t := v.Type(); t {
	case TypeString:
		return goscript.JsToString(v.raw)
	case TypeBoolean, TypeNumber:
		return "<" + t.String() + ": " + goscript.JsToString(v.raw) + ">"
	default:
		return "<" + t.String() + ">"
	}
}

func (v Value) Get(p string) Value {
	return Value{raw: goscript.JsGet(v.as(TypeObject, "Get"), goscript.JsFromString(p))}
}

func (v Value) Set(p string, x any) {
	goscript.JsSet(v.as(TypeObject, "Set"), goscript.JsFromString(p), convert(x))
}

func (v Value) Delete(p string) {
	goscript.JsDelete(v.as(TypeObject, "Delete"), goscript.JsFromString(p))
}

func (v Value) Index(i int) Value {
	return Value{raw: goscript.JsGet(v.as(TypeObject, "Index"), goscript.JsFromNumber(float64(i)))}
}

func (v Value) SetIndex(i int, x any) {
	goscript.JsSet(v.as(TypeObject, "SetIndex"), goscript.JsFromNumber(float64(i)), convert(x))
}

func (v Value) Length() int {
	length := goscript.JsToNumber(goscript.JsGet(v.as(TypeObject, "Length"), goscript.JsFromString("length")))
	if length != length {
		return 0
	}
	return int(length)
}

func (v Value) Call(m string, args ...any) Value {
	method := Value{raw: goscript.JsGet(v.as(TypeObject, "Call"), goscript.JsFromString(m))}
	if t := method.Type(); t != TypeFunction {
		panic("syscall/js: Value.Call: property " + m + " is not a function, got " + t.String())
	}
	return result(goscript.JsApply(method.raw, v.raw, convertAll(args)))
}

func (v Value) Invoke(args ...any) Value {
	return result(goscript.JsApply(v.as(TypeFunction, "Invoke"), nil, convertAll(args)))
}

func (v Value) New(args ...any) Value {
	return result(goscript.JsConstruct(v.as(TypeFunction, "Invoke"), convertAll(args)))
}

func result(raw goscript.JsValue, ok bool) Value {
	if !ok {
		panic(Error{Value{raw: raw}})
	}
	return Value{raw: raw}
}

// CopyBytesToGo copies from a Uint8Array or Uint8ClampedArray, and returns the count.
func CopyBytesToGo(dst []byte, src Value) int {
	return copied(goscript.JsCopyBytes(src.raw, dst, true), "CopyBytesToGo: expected src")
}

// CopyBytesToJS copies to a Uint8Array or Uint8ClampedArray, and returns the count.
func CopyBytesToJS(dst Value, src []byte) int {
	return copied(goscript.JsCopyBytes(dst.raw, src, false), "CopyBytesToJS: expected dst")
}

func copied(count int, subject string) int {
	if count < 0 {
		panic("syscall/js: " + subject + " to be a Uint8Array or Uint8ClampedArray")
	}
	return count
}

// A Func is a Go function that JavaScript can call.
type Func struct {
	Value
	live *bool
}

// FuncOf wraps fn. If fn can wait, each call runs in a new goroutine and gives
// JavaScript a promise of the result.
func FuncOf(fn func(this Value, args []Value) any) Func {
	live := new(true)
	accept := func(this goscript.JsValue, raws []goscript.JsValue) (Value, []Value, bool) {
		if !*live {
			Global().Get("console").Call("error", "call to released function")
		}
		args := make([]Value, len(raws))
		for i, raw := range raws {
			args[i].raw = raw
		}
		return Value{raw: this}, args, *live
	}
	goscript.HoldForHost(1)
	return Func{Value{raw: goscript.JsFunction(fn, accept, convert)}, live}
}

// Release says that the function will not be called again.
func (c Func) Release() {
	if c.live != nil && *c.live {
		*c.live = false
		goscript.HoldForHost(-1)
	}
}
