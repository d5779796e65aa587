// Channels and Select.

package reflect

import "internal/goscript"

// MakeChan is make for a channel.
func MakeChan(typ Type, buffer int) Value {
	switch {
	case typ.Kind() != Chan:
		panic("reflect.MakeChan of non-chan type")
	case buffer < 0:
		panic("reflect.MakeChan: negative buffer size")
	case typ.ChanDir() != BothDir:
		panic("reflect.MakeChan: unidirectional channel type")
	}
	t := typ.common()
	return t.holding(goscript.NewChan(t.elemType().desc, buffer), 0)
}

// channel returns v, or panics with wrongWay unless it allows this direction.
func (v Value) channel(dir ChanDir, method, wrongWay string) chan goscript.Raw {
	v.flag.mustBe(Chan, method)
	v.flag.mustBeExported(method)
	if v.typ.ChanDir()&dir == 0 {
		panic(wrongWay)
	}
	return get[chan goscript.Raw](v)
}

// Close is close(v).
func (v Value) Close() {
	close(v.channel(SendDir, "reflect.Value.Close", "reflect: close of receive-only channel"))
}

// Recv is x, ok := <-v.
func (v Value) Recv() (x Value, ok bool) {
	raw, ok := <-v.channel(RecvDir, "reflect.Value.Recv", "reflect: recv on send-only channel")
	return v.typ.elemType().holding(raw, 0), ok
}

// TryRecv is Recv, but returns the zero Value where that would wait.
func (v Value) TryRecv() (x Value, ok bool) {
	select {
	case raw, ok := <-v.channel(RecvDir, "reflect.Value.TryRecv", "reflect: recv on send-only channel"):
		return v.typ.elemType().holding(raw, 0), ok
	default:
		return Value{}, false
	}
}

// Send is v <- x.
func (v Value) Send(x Value) {
	c := v.channel(SendDir, "reflect.Value.Send", "reflect: send on recv-only channel")
	c <- x.passedAs(v.typ.elemType(), "reflect.Value.Send")
}

// TrySend is Send, but returns false where that would wait.
func (v Value) TrySend(x Value) bool {
	c := v.channel(SendDir, "reflect.Value.TrySend", "reflect: send on recv-only channel")
	select {
	case c <- x.passedAs(v.typ.elemType(), "reflect.Value.Send"):
		return true
	default:
		return false
	}
}

// A SelectDir says what a SelectCase does.
type SelectDir int

const (
	SelectSend SelectDir = iota + 1
	SelectRecv
	SelectDefault
)

// A SelectCase is one case for Select. One whose Chan is the zero Value is never chosen.
type SelectCase struct {
	Dir  SelectDir
	Chan Value
	Send Value
}

// Select is a select statement. For a receive, it also returns the outcome.
func Select(cases []SelectCase) (chosen int, recv Value, recvOK bool) {
	if len(cases) > 65536 {
		panic("reflect.Select: too many cases (max 65536)")
	}
	operations := make([]goscript.Raw, len(cases))
	fallback := -1
	for i := range cases {
		if cases[i].Dir == SelectDefault {
			if fallback >= 0 {
				panic("reflect.Select: multiple default cases")
			}
			fallback = i
		}
		operations[i] = cases[i].operation()
	}
	if fallback < 0 {
		chosen = goscript.SelectWaiting(operations)
	} else if chosen = goscript.SelectAtOnce(operations); chosen < 0 {
		chosen = fallback
	}
	if cases[chosen].Dir != SelectRecv {
		return chosen, Value{}, false
	}
	raw, ok := goscript.Received(operations[chosen])
	return chosen, cases[chosen].Chan.typ.elemType().holding(raw, 0), ok
}

func (c *SelectCase) operation() goscript.Raw {
	const method = "reflect.Select"
	switch {
	case c.Dir < SelectSend || c.Dir > SelectDefault:
		panic(method + ": invalid Dir")
	case c.Dir == SelectDefault && c.Chan.IsValid():
		panic(method + ": default case has Chan value")
	case c.Dir == SelectDefault && c.Send.IsValid():
		panic(method + ": default case has Send value")
	case c.Dir == SelectRecv && c.Send.IsValid():
		panic(method + ": RecvDir case has Send value")
	case !c.Chan.IsValid():
		return goscript.RecvCase(nil)
	case c.Dir == SelectRecv:
		return goscript.RecvCase(goscript.ToRaw(c.Chan.channel(RecvDir, method, method+": RecvDir case using send-only channel")))
	}
	channel := c.Chan.channel(SendDir, method, method+": SendDir case using recv-only channel")
	if !c.Send.IsValid() {
		panic(method + ": SendDir case missing Send value")
	}
	return goscript.SendCase(goscript.ToRaw(channel), c.Send.passedAs(c.Chan.typ.elemType(), method))
}
