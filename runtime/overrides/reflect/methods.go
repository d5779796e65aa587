// Method sets. Counting methods is free, but a program that looks one up keeps
// every exported method and its signature.

package reflect

import (
	"internal/goscript"
	"iter"
)

// A Method describes one method of a type.
type Method struct {
	Name    string
	PkgPath string // Empty if the name is exported.
	Type    Type   // With the receiver first, unless the type is an interface.
	Func    Value  // The zero Value if the type is an interface.
	Index   int
}

// IsExported reports whether the method's name is exported.
func (m Method) IsExported() bool { return m.PkgPath == "" }

func (t *rtype) NumMethod() int {
	if t.numMethod < 0 {
		t.numMethod = goscript.TypeNumExportedMethod(t.desc)
		if t.Kind() == Interface {
			t.numMethod = goscript.TypeNumMethod(t.desc)
		}
	}
	return t.numMethod
}

func (t *rtype) methodIndex(name string) int {
	if t.methodsMemo == nil {
		memo := map[string]int{}
		for i := t.NumMethod() - 1; i >= 0; i-- {
			memo[goscript.TypeMethodName(t.desc, i)] = i
		}
		t.methodsMemo = memo
	}
	if i, ok := t.methodsMemo[name]; ok {
		return i
	}
	return -1
}

func (t *rtype) Method(i int) Method {
	if i < 0 || i >= t.NumMethod() {
		if t.Kind() == Interface {
			return Method{}
		}
		panic("reflect: Method index out of range")
	}
	name, signature := goscript.TypeMethodName(t.desc, i), mirror(goscript.TypeMethodSignature(t.desc, i))
	if t.Kind() == Interface {
		return Method{Name: name, PkgPath: goscript.TypeMethodPkgPath(t.desc, i), Type: signature, Index: i}
	}
	in, out := []goscript.Type{t.desc}, []goscript.Type{}
	for k := range signature.NumIn() {
		in = append(in, signature.in(k).desc)
	}
	for k := range signature.NumOut() {
		out = append(out, signature.out(k).desc)
	}
	whole := mirror(goscript.FuncOf(in, out, signature.IsVariadic()))
	return Method{Name: name, Type: whole, Func: whole.holding(goscript.MethodFunc(t.desc, i), 0), Index: i}
}

func (t *rtype) MethodByName(name string) (Method, bool) {
	if i := t.methodIndex(name); i >= 0 {
		return t.Method(i), true
	}
	return Method{}, false
}

func (t *rtype) Methods() iter.Seq[Method] { return each(t.NumMethod(), t.Method) }

// NumMethod returns the number of methods that Method can give.
func (v Value) NumMethod() int {
	v.flag.mustBeValid("reflect.Value.NumMethod")
	return v.typ.NumMethod()
}

// Method returns method i as a function whose receiver is v.
func (v Value) Method(i int) Value {
	v.flag.mustBeValid("reflect.Value.Method")
	if i < 0 || i >= v.typ.NumMethod() {
		panic("reflect: Method index out of range")
	}
	if v.kind() == Interface && v.IsNil() {
		panic("reflect: Method on nil interface value")
	}
	desc := v.typ.desc
	signature := mirror(goscript.TypeMethodSignature(desc, i))
	if goscript.TypeMethodPkgPath(desc, i) != "" {
		return signature.holding(goscript.ToRaw(func() { panic("reflect: Call of unexported method") }), v.flag.ro())
	}
	return signature.holding(goscript.BindMethod(desc, i, v.ptr, v.CanAddr()), v.flag.ro())
}

// MethodByName is Method for a name. It returns the zero Value if there is none.
func (v Value) MethodByName(name string) Value {
	v.flag.mustBeValid("reflect.Value.MethodByName")
	if i := v.typ.methodIndex(name); i >= 0 {
		return v.Method(i)
	}
	return Value{}
}

// Methods yields each method with its value.
func (v Value) Methods() iter.Seq2[Method, Value] {
	return func(yield func(Method, Value) bool) {
		for i := 0; i < v.NumMethod() && yield(v.typ.Method(i), v.Method(i)); i++ {
		}
	}
}
