// The clocks and timers, on the scheduler's.

package time

import (
	"internal/goscript"
	"unsafe"
)

func runtimeNano() int64     { return goscript.Nanotime() }
func runtimeIsBubbled() bool { return goscript.CurrentFakeClock() != nil }

func now() (sec int64, nsec int32, mono int64) { return runtimeNow() }

func runtimeNow() (sec int64, nsec int32, mono int64) {
	mono = goscript.Nanotime()
	if runtimeIsBubbled() {
		const year2000 = 946684800
		return year2000 + mono/1e9, int32(mono % 1e9), 0
	}
	wall := goscript.Walltime(mono)
	return wall / 1e9, int32(wall % 1e9), mono
}

// Sleep pauses the calling goroutine for at least d.
func Sleep(d Duration) {
	if d > 0 {
		goscript.Sleep(int64(d))
	}
}

// A Timer is one event, which either sends the time on C or calls a function.
type Timer struct {
	C         <-chan Time
	initTimer bool
	handle    goscript.Timer
}

// NewTimer returns a Timer that sends on its channel after at least d.
func NewTimer(d Duration) *Timer {
	c, handle := newChanTimer()
	goscript.ResetTimer(handle, int64(d), 0)
	return &Timer{c, true, handle}
}

// AfterFunc calls f in its own goroutine after at least d.
func AfterFunc(d Duration, f func()) *Timer {
	handle := goscript.NewTimer(func() { go f() })
	goscript.ResetTimer(handle, int64(d), 0)
	return &Timer{nil, true, handle}
}

// newTimer serves the package's own tests.
func newTimer(when, period int64, f func(any, uintptr, int64), arg any, _ unsafe.Pointer) *Timer {
	t := &Timer{nil, true, goscript.NewTimer(func() { go f(arg, 0, 0) })}
	resetTimer(t, when, period)
	return t
}

func stopTimer(t *Timer) bool { return goscript.StopTimer(t.handle) }

func resetTimer(t *Timer, when, period int64) bool {
	return goscript.ResetTimer(t.handle, when-runtimeNano(), period)
}

// A Ticker sends the time on C at intervals.
type Ticker struct {
	C      <-chan Time
	handle goscript.Timer
}

// NewTicker returns a Ticker whose period is d, which must be positive.
func NewTicker(d Duration) *Ticker {
	if d <= 0 {
		panic("non-positive interval for NewTicker")
	}
	c, handle := newChanTimer()
	goscript.ResetTimer(handle, int64(d), int64(d))
	return &Ticker{c, handle}
}

// Stop ends the ticks, and leaves the channel open.
func (t *Ticker) Stop() {
	if t.handle != nil {
		goscript.StopTimer(t.handle)
	}
}

// Reset starts the ticks again from now, with period d.
func (t *Ticker) Reset(d Duration) {
	if d <= 0 {
		panic("non-positive interval for Ticker.Reset")
	}
	if t.handle == nil {
		panic("time: Reset called on uninitialized Ticker")
	}
	goscript.ResetTimer(t.handle, int64(d), int64(d))
}

func newChanTimer() (chan Time, goscript.Timer) {
	c := make(chan Time, 1)
	// Before Go 1.23, a stale time stayed in the channel.
	setting := asynctimerchan.Value()
	return c, goscript.NewChanTimer(c, setting != "1" && setting != "2", func(lateness int64) {
		select {
		case c <- Now().Add(-Duration(lateness)):
		default:
		}
	})
}
