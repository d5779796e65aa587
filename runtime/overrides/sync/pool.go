// Pool, as a stack.

//goscript:replace-file pool.go

package sync

// poolLimit bounds what a Pool retains, since no collection empties it.
const poolLimit = 256

// A Pool keeps spare values for reuse.
type Pool struct {
	top    any
	spares []any

	// New, if set, makes a value when the pool has none.
	New func() any
}

func (p *Pool) Put(x any) {
	if p.top == nil {
		p.top = x
	} else if x != nil && len(p.spares) < poolLimit {
		p.spares = append(p.spares, x)
	}
}

func (p *Pool) Get() any {
	x := p.top
	p.top = nil
	if n := len(p.spares) - 1; x == nil && n >= 0 {
		x, p.spares[n] = p.spares[n], nil
		p.spares = p.spares[:n]
	}
	if x == nil && p.New != nil {
		return p.New()
	}
	return x
}
