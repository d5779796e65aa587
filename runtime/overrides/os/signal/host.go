// Signals, through the host's handlers.

package signal

import (
	"internal/goscript"
	"syscall"
	"time"
)

var (
	ignored [numSig]bool
	// keepAlive runs while signals are watched. A pending timer is what tells
	// the scheduler and the host that an idle program has not deadlocked.
	keepAlive *time.Timer
	watched   = map[int]bool{}
)

func init() { watchSignalLoop = func() {} }

func signalWaitUntilIdle()       {}
func signalIgnored(sig int) bool { return ignored[sig] }

func enableSignal(sig int) {
	ignored[sig] = false
	watched[sig] = true
	handle(sig, func() { go process(syscall.Signal(sig)) })
}

func disableSignal(sig int) {
	delete(watched, sig)
	if !ignored[sig] {
		handle(sig, nil)
	}
}

func ignoreSignal(sig int) {
	ignored[sig] = true
	delete(watched, sig)
	handle(sig, func() {})
}

func handle(sig int, handler func()) {
	switch syscall.Signal(sig) {
	case syscall.SIGINT:
		goscript.HostOnSignal("SIGINT", handler)
	case syscall.SIGQUIT:
		goscript.HostOnSignal("SIGQUIT", handler)
	case syscall.SIGTERM:
		goscript.HostOnSignal("SIGTERM", handler)
	}
	if keepAlive != nil {
		keepAlive.Stop()
	}
	if len(watched) > 0 {
		keepAlive = time.AfterFunc(1<<63-1, func() {})
	}
}
