// The client uses fetch on every host, Node included. A program that listens can
// be reached only from inside, so from then on it uses the in-process network.

package http

import (
	"internal/fakenet"
	"syscall/js"
)

var (
	jsFetchMissing  = checkFetch()
	jsFetchDisabled bool
)

func checkFetch() (missing bool) {
	fakenet.OnListener(func() { jsFetchDisabled = true })
	return js.Global().Get("fetch").IsUndefined()
}
