// Package seq has generic methods that another package instantiates.
package seq

import "iter"

type List[E any] []E

func (l List[E]) Map[F any](f func(E) F) (r List[F]) {
	for _, x := range l {
		r = append(r, f(x))
	}
	return r
}

func (l List[E]) Fold[A any](acc A, f func(A, E) A) A {
	for _, x := range l {
		acc = f(acc, x)
	}
	return acc
}

func (l List[E]) Zip[F any](other []F) iter.Seq2[E, F] {
	return func(yield func(E, F) bool) {
		for i, x := range l {
			if !yield(x, other[i]) {
				return
			}
		}
	}
}

// Zero mentions its type parameter nowhere in its signature.
func (List[E]) Zero[F any]() any {
	var pair struct {
		E E
		F F
	}
	return pair
}
