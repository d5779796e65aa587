// Calling and making functions.

package reflect

import "internal/goscript"

// Call calls the function v. A variadic one gets the last arguments as a slice.
func (v Value) Call(in []Value) []Value { return v.call("Call", in) }

// CallSlice calls the variadic function v, with the last argument as its slice.
func (v Value) CallSlice(in []Value) []Value { return v.call("CallSlice", in) }

func (v Value) call(op string, in []Value) []Value {
	v.flag.mustBe(Func, "reflect.Value."+op)
	v.flag.mustBeExported("reflect.Value." + op)
	if v.IsNil() {
		panic("reflect.Value.Call: call of nil function")
	}
	t := v.typ
	raws := goscript.CallFunc(v.raw(), t.arguments(op, in), t.NumOut(), t.desc)
	if len(raws) == 0 {
		return nil
	}
	return wrapAll(raws, t.out)
}

func wrapAll(raws []goscript.Raw, typeAt func(int) *rtype) []Value {
	values := make([]Value, len(raws))
	for i, raw := range raws {
		values[i] = typeAt(i).holding(raw, 0)
	}
	return values
}

// arguments checks a call of a function of type t, and returns what it is given.
func (t *rtype) arguments(op string, in []Value) []goscript.Raw {
	fixed, gathers := t.NumIn(), op == "Call" && t.IsVariadic()
	if gathers {
		fixed--
	}
	switch {
	case op == "CallSlice" && !t.IsVariadic():
		panic("reflect: CallSlice of non-variadic function")
	case len(in) < fixed:
		panic("reflect: " + op + " with too few input arguments")
	case len(in) > fixed && !gathers:
		panic("reflect: " + op + " with too many input arguments")
	}
	for _, x := range in {
		if !x.IsValid() {
			panic("reflect: " + op + " using zero Value argument")
		}
	}

	args := make([]goscript.Raw, t.NumIn())
	for i, x := range in[:fixed] {
		if !x.typ.AssignableTo(t.in(i)) {
			panic("reflect: " + op + " using " + x.typ.String() + " as type " + t.in(i).String())
		}
		args[i] = x.passedAs(t.in(i), "reflect.Value."+op)
	}
	if gathers {
		rest := MakeSlice(t.in(fixed), len(in)-fixed, len(in)-fixed)
		for i, x := range in[fixed:] {
			if elem := rest.typ.elemType(); !x.typ.AssignableTo(elem) {
				panic("reflect: cannot use " + x.typ.String() + " as type " + elem.String() + " in " + op)
			}
			rest.Index(i).Set(x)
		}
		args[fixed] = rest.ptr
	}
	return args
}

// MakeFunc returns a function of type typ that calls fn.
func MakeFunc(typ Type, fn func(args []Value) (results []Value)) Value {
	if typ.Kind() != Func {
		panic("reflect: call of MakeFunc with non-Func type")
	}
	t := typ.common()
	pack := func(args []goscript.Raw) []Value { return wrapAll(args, t.in) }
	return t.holding(goscript.MakeFunc(t.NumIn(), pack, fn, t.results, t.desc), 0)
}

// results checks what a function from MakeFunc returns.
func (t *rtype) results(out []Value) []goscript.Raw {
	if len(out) != t.NumOut() {
		panic("reflect: wrong return count from function created by MakeFunc")
	}
	raws := make([]goscript.Raw, len(out))
	for i, x := range out {
		if !x.IsValid() {
			panic("reflect: function created by MakeFunc using closure returned zero Value")
		}
		if !x.CanInterface() {
			panic("reflect: function created by MakeFunc using closure returned value obtained from unexported field")
		}
		raws[i] = x.passedAs(t.out(i), "reflect.MakeFunc")
	}
	return raws
}
