// A Value holds a string or a group itself, where the original takes it apart
// with package unsafe. That would give every string in the program an address.

package slog

import "slices"

type stringptr string
type groupptr []Attr

// StringValue returns a Value for a string.
func StringValue(value string) Value { return Value{any: stringptr(value)} }

// GroupValue returns a Value for the attributes, less the empty groups among
// them. The caller must not change the slice afterwards.
func GroupValue(as ...Attr) Value {
	if countEmptyGroups(as) > 0 {
		as = slices.DeleteFunc(slices.Clone(as), func(a Attr) bool { return a.Value.isEmptyGroup() })
	}
	return Value{any: groupptr(slices.Clip(as))}
}

// String returns the value as fmt.Sprint would. It works for every kind.
func (v Value) String() string {
	if text, ok := v.any.(stringptr); ok {
		return string(text)
	}
	return string(v.append(nil))
}

// Group returns the attributes of a group, and panics for any other kind.
func (v Value) Group() []Attr {
	if v.Kind() != KindGroup {
		panic("Group: bad kind")
	}
	return v.group()
}

func (v Value) str() string   { return string(v.any.(stringptr)) }
func (v Value) group() []Attr { return v.any.(groupptr) }
