// The target, and control of goroutines. They all share one thread.

package runtime

import "internal/goscript"

const (
	GOOS     string = "js"
	GOARCH   string = "wasm"
	Compiler        = "gc"
)

// Version returns the release of Go whose language and library are provided.
func Version() string { return "go1.26" }

// GOROOT returns the environment variable of that name, as it was at start.
func GOROOT() string {
	const prefix = "GOROOT="
	for _, entry := range goscript.HostEnviron() {
		if len(entry) >= len(prefix) && entry[:len(prefix)] == prefix {
			return entry[len(prefix):]
		}
	}
	return ""
}

// Gosched lets other goroutines run.
func Gosched() { goscript.YieldNow() }

// Goexit runs the calling goroutine's deferred calls, and ends it.
func Goexit() { goscript.Goexit() }

// NumGoroutine returns how many goroutines exist.
func NumGoroutine() int { return goscript.GoroutineCount() }

func GOMAXPROCS(n int) int  { return 1 }
func SetDefaultGOMAXPROCS() {}
func NumCPU() int           { return 1 }
func NumCgoCall() int64     { return 0 }
func LockOSThread()         {}
func UnlockOSThread()       {}

// Breakpoint stops the program, as it does when no debugger is attached.
func Breakpoint() { goscript.Fatal("breakpoint trap") }

// These let other packages reach the runtime by //go:linkname.

var haveHighResSleep = true

func nanotime() int64           { return goscript.Nanotime() }
func rand() uint64              { return goscript.Random64() }
func fastrand() uint32          { return goscript.Random32() }
func fastrand64() uint64        { return goscript.Random64() }
func fastrandn(n uint32) uint32 { return uint32(uint64(goscript.Random32()) * uint64(n) >> 32) }
func procPin() int              { return 0 }
func procUnpin()                {}
func throw(text string)         { goscript.Fatal(text) }
