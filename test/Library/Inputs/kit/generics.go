package kit

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

func Filter[T any](xs []T, keep func(T) bool) []T {
	var kept []T
	for _, x := range xs {
		if keep(x) {
			kept = append(kept, x)
		}
	}
	return kept
}

func Unique[S ~[]E, E comparable](xs S) (out S) {
	seen := map[E]bool{}
	for _, x := range xs {
		if !seen[x] {
			seen[x], out = true, append(out, x)
		}
	}
	return out
}

func Max[T cmp.Ordered](first T, rest ...T) T { return slices.Max(append(rest, first)) }

func Zero[T int | string]() (zero T) { return }

func Longest[T fmt.Stringer](a, b T) T {
	if len(a.String()) >= len(b.String()) {
		return a
	}
	return b
}

type Stack[T any] struct{ items []T }

func NewStack[T any]() *Stack[T]           { return new(Stack[T]) }
func (s *Stack[E]) Push(v E)               { s.items = append(s.items, v) }
func (s *Stack[E]) All() iter.Seq2[int, E] { return slices.All(s.items) }

func Digits() *Stack[int] { return &Stack[int]{[]int{1, 2}} }

var steps, stopped int

func Naturals() iter.Seq[int] {
	return func(yield func(int) bool) {
		defer func() { stopped++ }()
		countFrom(0, yield)
	}
}

func countFrom(n int, yield func(int) bool) {
	for ; yield(n); n++ {
		steps++
	}
}

func Evens(all iter.Seq[int]) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := range all {
			if n%2 == 0 && !yield(n) {
				return
			}
		}
	}
}

func Progress() (int, int) { return steps, stopped }

func Total(all iter.Seq[int]) (sum int) {
	for n := range all {
		sum += n
	}
	return sum
}
