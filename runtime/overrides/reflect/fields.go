// The fields of struct types and values.

package reflect

import (
	"errors"
	"internal/goscript"
	"iter"
	"strconv"
)

// A StructField describes one field of a struct.
type StructField struct {
	Name      string
	PkgPath   string // Empty if the name is exported.
	Type      Type
	Tag       StructTag
	Offset    uintptr
	Index     []int
	Anonymous bool
}

// IsExported reports whether the field's name is exported.
func (f StructField) IsExported() bool { return f.PkgPath == "" }

// A StructTag is a field's tag: by convention, key:"value" pairs between spaces.
type StructTag string

// Get returns the value for key, or "".
func (tag StructTag) Get(key string) string {
	value, _ := tag.Lookup(key)
	return value
}

// Lookup returns the value for key, and whether the tag has one.
func (tag StructTag) Lookup(key string) (value string, ok bool) {
	s := string(tag)
	for at := 0; ; at++ {
		for at < len(s) && s[at] == ' ' {
			at++
		}
		start := at
		for at < len(s) && s[at] > ' ' && s[at] != ':' && s[at] != '"' && s[at] != 0x7f {
			at++
		}
		colon := at
		if colon == start || colon+1 >= len(s) || s[colon:colon+2] != `:"` {
			return "", false
		}
		isPlain := true
		for at += 2; at < len(s); at++ {
			c := s[at]
			if c == '"' {
				break
			}
			isPlain = isPlain && c != '\\' && c != '\n' && c < 0x80
			if c == '\\' {
				at++
			}
		}
		if at >= len(s) {
			return "", false
		}
		if s[start:colon] == key {
			if isPlain {
				return s[colon+2 : at], true
			}
			value, err := strconv.Unquote(s[colon+1 : at+1])
			return value, err == nil
		}
	}
}

// A field is what Value.Field needs to know.
type field struct {
	desc goscript.Field
	typ  *rtype
	flag flag // The kind, and whether the field is read-only.
}

func (t *rtype) fields() []field {
	if t.fieldsMemo == nil {
		t.fieldsMemo = describeFields(t.desc)
	}
	return t.fieldsMemo
}

func describeFields(desc goscript.Type) []field {
	fields := make([]field, goscript.TypeNumField(desc))
	for i := range fields {
		f := &fields[i]
		f.desc = goscript.TypeField(desc, i)
		f.typ = mirror(goscript.FieldType(f.desc))
		f.flag = f.typ.kind
		if goscript.FieldPkgPath(f.desc) == "" {
			continue
		}
		if goscript.FieldEmbedded(f.desc) {
			f.flag |= flagEmbedRO
		} else {
			f.flag |= flagStickyRO
		}
	}
	return fields
}

func (t *rtype) NumField() int {
	t.mustBe(Struct, "NumField", "struct")
	return len(t.fields())
}

func (t *rtype) Field(i int) StructField {
	t.mustBe(Struct, "Field", "struct")
	if i < 0 || i >= len(t.fields()) {
		panic("reflect: Field index out of bounds")
	}
	f := &t.fields()[i]
	return StructField{
		Name:      goscript.FieldName(f.desc),
		PkgPath:   goscript.FieldPkgPath(f.desc),
		Type:      f.typ,
		Tag:       StructTag(goscript.FieldTag(f.desc)),
		Offset:    goscript.OffsetOf(t.desc, i),
		Index:     []int{i},
		Anonymous: goscript.FieldEmbedded(f.desc),
	}
}

func (t *rtype) Fields() iter.Seq[StructField] {
	t.mustBe(Struct, "Fields", "struct")
	return each(t.NumField(), t.Field)
}

// throughPointer returns the struct that t points to, or else t.
func (t *rtype) throughPointer() *rtype {
	if t.Kind() == Pointer && t.elemType().Kind() == Struct {
		return t.elemType()
	}
	return t
}

func (t *rtype) FieldByIndex(index []int) StructField {
	t.mustBe(Struct, "FieldByIndex", "struct")
	f := StructField{Type: t}
	for _, i := range index {
		f = f.Type.common().throughPointer().Field(i)
	}
	return f
}

func (t *rtype) FieldByName(name string) (StructField, bool) {
	t.mustBe(Struct, "FieldByName", "struct")
	for i := range t.fields() {
		if goscript.FieldName(t.fields()[i].desc) == name {
			return t.Field(i), true
		}
	}
	return t.FieldByNameFunc(func(candidate string) bool { return candidate == name })
}

// An embedding is a struct that a search for a field has reached.
type embedding struct {
	typ       *rtype
	index     []int
	ambiguous bool // More than one path of this length leads to it.
}

func (t *rtype) FieldByNameFunc(match func(string) bool) (result StructField, ok bool) {
	t.mustBe(Struct, "FieldByNameFunc", "struct")
	reached := map[*rtype]*embedding{t: nil}
	for level := []*embedding{{typ: t}}; len(level) > 0 && !ok; {
		var deeper []*embedding
		for _, outer := range level {
			for i, f := range outer.typ.fields() {
				index := append(outer.index[:len(outer.index):len(outer.index)], i)
				inner := f.typ.throughPointer()
				if match(goscript.FieldName(f.desc)) {
					if ok || outer.ambiguous {
						return StructField{}, false
					}
					result, ok = outer.typ.Field(i), true
					result.Index = index
				} else if goscript.FieldEmbedded(f.desc) && inner.Kind() == Struct {
					if earlier, seen := reached[inner]; !seen {
						reached[inner] = &embedding{inner, index, outer.ambiguous}
						deeper = append(deeper, reached[inner])
					} else if earlier != nil && len(earlier.index) == len(index) {
						earlier.ambiguous = true
					}
				}
			}
		}
		level = deeper
	}
	return result, ok
}

// NumField returns the number of fields of a struct.
func (v Value) NumField() int {
	v.flag.mustBe(Struct, "reflect.Value.NumField")
	return len(v.typ.fields())
}

// Field returns field i of a struct.
func (v Value) Field(i int) Value {
	v.flag.mustBe(Struct, "reflect.Value.Field")
	fields := v.typ.fields()
	if i < 0 || i >= len(fields) {
		panic("reflect: Field index out of range")
	}
	f := &fields[i]
	fl := v.flag&(flagStickyRO|flagAddr) | f.flag
	if fl&flagAddr != 0 {
		return Value{f.typ, goscript.FieldPointer(v.ptr, f.desc), fl}
	}
	return Value{f.typ, goscript.FieldValue(v.ptr, f.desc), fl}
}

// followIndex stops at a nil pointer to an embedded struct, and returns that.
func (v Value) followIndex(index []int, method string) (result Value, complete bool) {
	if len(index) == 1 {
		return v.Field(index[0]), true
	}
	v.flag.mustBe(Struct, method)
	for _, i := range index {
		if v.typ.throughPointer() != v.typ {
			if v.IsNil() {
				return v, false
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v, true
}

// FieldByIndex returns a nested field.
func (v Value) FieldByIndex(index []int) Value {
	f, complete := v.followIndex(index, "reflect.Value.FieldByIndex")
	if !complete {
		panic("reflect: indirection through nil pointer to embedded struct")
	}
	return f
}

// FieldByIndexErr is FieldByIndex with an error for a nil pointer on the way.
func (v Value) FieldByIndexErr(index []int) (Value, error) {
	f, complete := v.followIndex(index, "reflect.Value.FieldByIndexErr")
	if !complete {
		return Value{}, errors.New("reflect: indirection through nil pointer to embedded struct field " + f.typ.elemType().Name())
	}
	return f, nil
}

// FieldByName returns the field with this name, or the zero Value.
func (v Value) FieldByName(name string) Value {
	v.flag.mustBe(Struct, "reflect.Value.FieldByName")
	if f, ok := v.typ.FieldByName(name); ok {
		return v.FieldByIndex(f.Index)
	}
	return Value{}
}

// FieldByNameFunc returns the field whose name matches, or the zero Value.
func (v Value) FieldByNameFunc(match func(string) bool) Value {
	if f, ok := v.typ.FieldByNameFunc(match); ok {
		return v.FieldByIndex(f.Index)
	}
	return Value{}
}

// Fields yields each field of a struct with its value.
func (v Value) Fields() iter.Seq2[StructField, Value] {
	t := v.Type().common()
	t.mustBe(Struct, "Fields", "struct")
	return func(yield func(StructField, Value) bool) {
		for i := 0; i < t.NumField() && yield(t.Field(i), v.Field(i)); i++ {
		}
	}
}
