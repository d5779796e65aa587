// Value, without a view of an interface's words.

//goscript:replace-file value.go

package atomic

import "internal/goscript"

// A Value holds values of one concrete type. The zero Value holds nil.
type Value struct {
	v any
}

func (v *Value) Load() (val any) { return v.v }

func (v *Value) Store(val any) {
	v.check("store", val)
	v.v = val
}

func (v *Value) Swap(new any) (old any) {
	v.check("swap", new)
	old, v.v = v.v, new
	return old
}

func (v *Value) CompareAndSwap(old, new any) (swapped bool) {
	if old != nil && new != nil && goscript.TypeOf(old) != goscript.TypeOf(new) {
		panic("sync/atomic: compare and swap of inconsistently typed values")
	}
	v.check("compare and swap", new)
	if v.v != old {
		return false
	}
	v.v = new
	return true
}

func (v *Value) check(operation string, val any) {
	if val == nil {
		panic("sync/atomic: " + operation + " of nil value into Value")
	}
	if v.v != nil && goscript.TypeOf(v.v) != goscript.TypeOf(val) {
		panic("sync/atomic: " + operation + " of inconsistently typed value into Value")
	}
}
