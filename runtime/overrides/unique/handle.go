// Canonical values. They are never freed.

//goscript:replace-package

// Package unique interns comparable values.
package unique

import "internal/goscript"

// A Handle stands for a value. Two are equal just when their values are.
type Handle[T comparable] struct {
	value *T
}

func (h Handle[T]) Value() T { return *h.value }

// tables holds a map[T]*T for each T, under a nil *T.
var tables = map[any]any{}

// Make returns the handle of a value.
func Make[T comparable](value T) Handle[T] {
	table, ok := tables[(*T)(nil)].(map[T]*T)
	if !ok {
		table = map[T]*T{}
		tables[(*T)(nil)] = table
	}
	canonical := table[value]
	if canonical == nil {
		canonical = &value
		if text, ok := any(canonical).(*string); ok {
			*text = goscript.CloneString(*text)
		}
		table[value] = canonical
	}
	return Handle[T]{canonical}
}
