// Maps.

package reflect

import "internal/goscript"

// A rawMap stands for a map of any type. The map itself knows how to hash.
type rawMap = map[goscript.Raw]goscript.Raw

// MakeMap is make for a map.
func MakeMap(typ Type) Value { return MakeMapWithSize(typ, 0) }

// MakeMapWithSize is make for a map, with a hint that has no effect here.
func MakeMapWithSize(typ Type, n int) Value {
	if typ.Kind() != Map {
		panic("reflect.MakeMapWithSize of non-map type")
	}
	t := typ.common()
	return t.holding(goscript.MakeMap(t.keyType().desc, t.elemType().desc), 0)
}

// MapIndex is v[key], or the zero Value if the key is absent.
func (v Value) MapIndex(key Value) Value {
	v.flag.mustBe(Map, "reflect.Value.MapIndex")
	keyType := v.typ.keyType()
	value, found := goscript.MapFind(v.raw(), key.assignedTo(keyType, "reflect.Value.MapIndex"), keyType.desc)
	if !found {
		return Value{}
	}
	return v.typ.elemType().holding(value, (v.flag | key.flag).ro())
}

// SetMapIndex is v[key] = elem. It deletes the key if elem is the zero Value.
func (v Value) SetMapIndex(key, elem Value) {
	const method = "reflect.Value.SetMapIndex"
	v.flag.mustBe(Map, method)
	v.flag.mustBeExported(method)
	k := key.passedAs(v.typ.keyType(), method)
	if elem.IsValid() {
		get[rawMap](v)[k] = elem.passedAs(v.typ.elemType(), method)
	} else {
		delete(get[rawMap](v), k)
	}
}

// MapKeys returns the keys of a map.
func (v Value) MapKeys() []Value {
	v.flag.mustBe(Map, "reflect.Value.MapKeys")
	keys := make([]Value, 0, v.Len())
	for iter := v.MapRange(); iter.Next(); {
		keys = append(keys, iter.Key())
	}
	return keys
}

// A MapIter ranges over a map.
type MapIter struct {
	m          Value
	iterator   goscript.Raw // Nil before the first Next.
	key, value goscript.Raw
	hasEntry   bool
}

// MapRange returns an iterator over a map.
func (v Value) MapRange() *MapIter {
	v.flag.mustBe(Map, "reflect.Value.MapRange")
	return &MapIter{m: v}
}

// Reset starts again, over the map v or over nothing.
func (iter *MapIter) Reset(v Value) {
	if v.IsValid() {
		v.flag.mustBe(Map, "reflect.(*MapIter).Reset")
	}
	*iter = MapIter{m: v}
}

// Next moves to the next entry, and reports whether there is one.
func (iter *MapIter) Next() bool {
	if !iter.m.IsValid() {
		panic("MapIter.Next called on an iterator that does not have an associated map Value")
	}
	if iter.iterator == nil {
		iter.iterator = goscript.MapIterate(iter.m.raw())
	} else {
		iter.mustHaveEntry("MapIter.Next")
	}
	iter.key, iter.value, iter.hasEntry = goscript.MapNext(iter.iterator)
	// Addresses are made up when first asked for. Asking in order of insertion
	// makes keys sort as Go's do, whose addresses tend to rise.
	if iter.hasEntry && iter.m.typ.keyType().Kind() == Pointer {
		iter.Key().Pointer()
	}
	return iter.hasEntry
}

func (iter *MapIter) mustHaveEntry(method string) {
	if iter.iterator == nil {
		panic(method + " called before Next")
	}
	if !iter.hasEntry {
		panic(method + " called on exhausted iterator")
	}
}

// Key returns the key of the current entry.
func (iter *MapIter) Key() Value {
	iter.mustHaveEntry("MapIter.Key")
	return iter.m.typ.keyType().holding(iter.key, iter.m.flag.ro())
}

// Value returns the value of the current entry.
func (iter *MapIter) Value() Value {
	iter.mustHaveEntry("MapIter.Value")
	return iter.m.typ.elemType().holding(iter.value, iter.m.flag.ro())
}

// SetIterKey is v.Set(iter.Key()).
func (v Value) SetIterKey(iter *MapIter) {
	iter.mustHaveEntry("reflect: Value.SetIterKey")
	v.setFromEntry(iter.Key(), "reflect.Value.SetIterKey", "reflect.MapIter.SetKey")
}

// SetIterValue is v.Set(iter.Value()).
func (v Value) SetIterValue(iter *MapIter) {
	iter.mustHaveEntry("reflect: Value.SetIterValue")
	v.setFromEntry(iter.Value(), "reflect.Value.SetIterValue", "reflect.MapIter.SetValue")
}

func (v Value) setFromEntry(x Value, method, context string) {
	v.flag.mustBeAssignable(method)
	x.flag.mustBeExported(method)
	goscript.Store(v.ptr, x.assignedTo(v.typ, context), v.typ.desc)
}
