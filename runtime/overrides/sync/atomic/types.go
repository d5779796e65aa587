// The common methods of the atomic types, without a pointer to the field.

package atomic

func (x *Bool) Load() bool     { return x.v != 0 }
func (x *Bool) Store(val bool) { x.v = b32(val) }

func (x *Int32) Load() int32     { return x.v }
func (x *Int32) Store(val int32) { x.v = val }

func (x *Int32) Add(delta int32) (new int32) {
	x.v += delta
	return x.v
}

func (x *Int64) Load() int64     { return x.v }
func (x *Int64) Store(val int64) { x.v = val }

func (x *Int64) Add(delta int64) (new int64) {
	x.v += delta
	return x.v
}

func (x *Uint32) Load() uint32     { return x.v }
func (x *Uint32) Store(val uint32) { x.v = val }

func (x *Uint32) Add(delta uint32) (new uint32) {
	x.v += delta
	return x.v
}

func (x *Uint64) Load() uint64     { return x.v }
func (x *Uint64) Store(val uint64) { x.v = val }

func (x *Uint64) Add(delta uint64) (new uint64) {
	x.v += delta
	return x.v
}

// A Pointer is an atomic *T. The zero value is nil.
type Pointer[T any] struct {
	_ noCopy
	v *T
}

func (x *Pointer[T]) Load() *T             { return x.v }
func (x *Pointer[T]) Store(val *T)         { x.v = val }
func (x *Pointer[T]) Swap(new *T) (old *T) { return exchange(&x.v, new) }

func (x *Pointer[T]) CompareAndSwap(old, new *T) (swapped bool) {
	return exchangeIf(&x.v, old, new)
}
