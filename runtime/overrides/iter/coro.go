// The coroutines behind Pull: two goroutines that take turns.

package iter

import "internal/goscript"

type coro struct {
	parked  goscript.Goroutine // the one whose turn it is not
	started bool
}

func newcoro(body func(*coro)) *coro {
	c := new(coro)
	go c.run(body)
	return c
}

func (c *coro) run(body func(*coro)) {
	if !c.started {
		coroswitch(c)
	}
	defer c.finish()
	body(c)
}

func (c *coro) finish() {
	goscript.Ready(c.parked)
}

func coroswitch(c *coro) {
	if c.parked != nil {
		goscript.Ready(c.parked)
	}
	c.parked, c.started = goscript.CurrentGoroutine(), true
	goscript.Park("coroutine")
}
