// Intrinsics for goroutines, timers and call stacks.

package goscript

// A Goroutine identifies a goroutine to [Ready].
//
//goscript:opaque
type Goroutine *struct{}

// CurrentGoroutine returns the caller's goroutine, which is about to [Park].
func CurrentGoroutine() Goroutine

// Park waits until the caller is given to [Ready].
//
//goscript:suspends
func Park(reason string)

// MayWait reports whether another goroutine could release the lock that the
// caller is about to wait for. The compiler replaces it with a constant.
//
//goscript:pure
func MayWait() bool

// Deadlock stands for [Park] where nothing can end the wait. It is fatal.
func Deadlock(reason string)

// Ready makes a parked goroutine the next to run.
func Ready(g Goroutine)

// ReadyLast lets a parked goroutine run after those that already can.
func ReadyLast(g Goroutine)

// YieldNow lets every other goroutine that can run go first.
//
//goscript:suspends
func YieldNow()

// Goexit runs the caller's deferred calls and ends its goroutine.
func Goexit()

// GoroutineId returns the number of the caller's goroutine.
func GoroutineId() int

// GoroutineCount returns how many goroutines have not ended.
func GoroutineCount() int

// Fatal reports an error that cannot be recovered, and exits with status 2.
func Fatal(text string)

// ExitProgram ends the program without running deferred calls.
func ExitProgram(code int)

// Nanotime reads the monotonic clock.
func Nanotime() int64

// Walltime turns a recent reading of [Nanotime] into nanoseconds since 1970.
func Walltime(monotonic int64) int64

// Sleep waits for a number of nanoseconds.
//
//goscript:suspends
func Sleep(duration int64)

// A Timer calls a function, which must not wait, at a set time.
//
//goscript:opaque
type Timer *struct{}

// NewTimer returns a stopped timer.
func NewTimer(action func()) Timer

// NewChanTimer returns a stopped timer whose action sends to c, a channel with
// room for one value. The action may be put off until c is read. With
// hidesBuffer, c appears to be unbuffered, and stopping the timer empties it.
func NewChanTimer[T any](c chan T, hidesBuffer bool, action func(lateness int64)) Timer

// ResetTimer is [StopTimer], and then sets t to fire after delay, and again
// each period if that is positive.
func ResetTimer(t Timer, delay, period int64) bool

// StopTimer stops t and empties its channel. It reports whether t had yet to
// deliver.
func StopTimer(t Timer) bool

// A FakeClock starts at zero, and moves only by [AdvanceClock]. It stands for
// the monotonic clock in the goroutines that have it and in all that they start.
//
//goscript:opaque
type FakeClock *struct{}

func NewFakeClock() FakeClock

// CurrentFakeClock returns the caller's, or nil.
func CurrentFakeClock() FakeClock

// UseFakeClock sets the caller's. Nil is the real clock.
func UseFakeClock(c FakeClock)

// AdvanceClock fires the next timer of the caller's fake clock, and reports
// whether there was one.
func AdvanceClock() bool

// ClockUsers returns how many goroutines have the caller's clock.
func ClockUsers() int

// WaitUntilIdle waits until no other goroutine can run.
//
//goscript:suspends
func WaitUntilIdle()

// Callers fills pcs with the caller's call stack, less the first skip frames,
// and returns how many it stored.
func Callers(skip int, pcs []uintptr) int

// FrameCounter returns a value that [FrameAt] describes so.
func FrameCounter(function, file string, line int) uintptr

// FrameAt describes a value from [Callers], or one that is less by one. The
// function's name is empty for any other.
func FrameAt(pc uintptr) (function, file string, line int)
