// Pool, as a stack.

//goscript:replace-file pool.go

package sync

// poolLimit bounds what a Pool retains, since no collection empties it.
const poolLimit = 256

// In a []any, the compiler would take a spare for an operand of fmt, which
// reflection can reach.
type spare struct{ value any }

// A Pool keeps spare values for reuse.
type Pool struct {
	top    any
	spares []spare

	// New, if set, makes a value when the pool has none.
	New func() any
}

func (p *Pool) Put(x any) {
	if p.top == nil {
		p.top = x
	} else if x != nil && len(p.spares) < poolLimit {
		p.spares = append(p.spares, spare{x})
	}
}

func (p *Pool) Get() any {
	x := p.top
	p.top = nil
	if n := len(p.spares) - 1; x == nil && n >= 0 {
		x, p.spares[n] = p.spares[n].value, spare{}
		p.spares = p.spares[:n]
	}
	if x == nil && p.New != nil {
		return p.New()
	}
	return x
}
