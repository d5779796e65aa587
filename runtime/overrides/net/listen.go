package net

import (
	"context"
	"internal/fakenet"
)

// listenTCP also tells net/http that the in-process network is in use.
func (sl *sysListener) listenTCP(ctx context.Context, laddr *TCPAddr) (*TCPListener, error) {
	fakenet.Listening = true
	return sl.listenTCPProto(ctx, laddr, 0)
}
