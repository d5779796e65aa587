// Call stacks.

package runtime

import "internal/goscript"

// A Frame is one call in a stack.
type Frame struct {
	PC       uintptr
	Func     *Func
	Function string
	File     string
	Line     int
	Entry    uintptr
}

// Frames steps through the result of [Callers].
type Frames struct {
	callers []uintptr
}

// A Func is a function in the running program.
type Func struct {
	name  string
	entry uintptr
}

// Callers fills pc with the stack of the calling goroutine. A skip of 0 starts
// at Callers itself.
func Callers(skip int, pc []uintptr) int {
	return goscript.Callers(skip, pc)
}

// Caller describes one call on the stack. A skip of 0 is the call of Caller.
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	var pcs [1]uintptr
	if goscript.Callers(skip+1, pcs[:]) == 0 {
		return 0, "", 0, false
	}
	_, file, line = goscript.FrameAt(pcs[0])
	return pcs[0] - 1, file, line, true
}

// A callSite is a call of a function marked //goscript:callsite. The compiler
// makes these, and leaves function empty inside a function literal.
type callSite struct {
	function, file string
	line           int
	number         int // different for each call in the program
	caller         *callSite
}

// siteCounters holds the program counter of each call site, once it is known.
var siteCounters = map[int]uintptr{}

// callerFrom stands for Caller in a marked function. Its own call is site.
//
//goscript:reads-callsite
func callerFrom(skip int, site *callSite) (pc uintptr, file string, line int, ok bool) {
	for n := skip; n > 0 && site != nil; n-- {
		site = site.caller
	}
	if site == nil || skip < 0 {
		return Caller(skip + 1)
	}
	pc, ok = siteCounters[site.number]
	if !ok {
		function := site.function
		if function == "" {
			pc, _, _, _ = Caller(skip + 1)
			function = FuncForPC(pc).Name()
		}
		pc = goscript.FrameCounter(function, site.file, site.line) - 1
		siteCounters[site.number] = pc
	}
	return pc, site.file, site.line, true
}

func CallersFrames(callers []uintptr) *Frames { return &Frames{callers} }

// Next returns the next frame, and whether there is one after it.
func (f *Frames) Next() (frame Frame, more bool) {
	for len(f.callers) > 0 && frame.Func == nil {
		pc := f.callers[0]
		f.callers = f.callers[1:]
		if fn := FuncForPC(pc); fn != nil {
			frame = Frame{PC: pc - 1, Func: fn, Function: fn.name, Entry: fn.entry}
			frame.File, frame.Line = fn.FileLine(pc)
		}
	}
	return frame, len(f.callers) > 0
}

var funcs map[string]*Func

// FuncForPC returns the function that holds pc, or nil.
func FuncForPC(pc uintptr) *Func {
	name, _, _ := goscript.FrameAt(pc)
	if name == "" {
		return nil
	}
	if funcs == nil {
		funcs = make(map[string]*Func)
	}
	if funcs[name] == nil {
		funcs[name] = &Func{name, pc}
	}
	return funcs[name]
}

func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return f.name
}

func (f *Func) Entry() uintptr { return f.entry }

func (f *Func) FileLine(pc uintptr) (file string, line int) {
	_, file, line = goscript.FrameAt(pc)
	return file, line
}

// Stack writes the calling goroutine's stack into buf, and returns its length.
// The stacks of other goroutines are not available.
func Stack(buf []byte, all bool) int {
	text := "goroutine " + decimal(goscript.GoroutineId()) + " [running]:\n"
	pcs := make([]uintptr, 100)
	for _, pc := range pcs[:goscript.Callers(1, pcs)] {
		function, file, line := goscript.FrameAt(pc)
		text += function + "(...)\n\t" + file + ":" + decimal(line) + "\n"
	}
	return copy(buf, text)
}

func decimal(n int) string {
	digit := goscript.ByteString(byte('0' + n%10))
	if n < 10 {
		return digit
	}
	return decimal(n/10) + digit
}
