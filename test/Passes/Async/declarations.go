// //goscript:async and //goscript:sync on types, fields and variables.
// RUN: goscript compile %s --emit=gsir --output %t
// RUN: gsopt %t/program.gsir -async-color -report-async --no-locations 2> %t.report \
// RUN:   | grep '^(func @command-line-arguments\.[A-Z]' | sed 's, :doc .*,,' | sort \
// RUN:   | FileCheck %s --implicit-check-not=:async
// RUN: FileCheck %s --check-prefix=REPORT < %t.report

// REPORT-DAG: Hooks.Load: //goscript:async
// REPORT-DAG: chain: command-line-arguments.Method -> command-line-arguments.Store
// REPORT:     Calls that //goscript:sync keeps sync:
// REPORT:     func() in command-line-arguments.CutField

package declarations

type Store interface {
	// Fetch may use the network.
	//
	//goscript:async
	Fetch() string
	Name() string
}

//goscript:async
type Remote interface {
	Get()
	//goscript:sync
	Cached()
}

type Both interface {
	Store
	Remote
}

//goscript:async
type Handler func(int)

//goscript:sync
type Less func() bool

type Hooks struct {
	//goscript:async
	Load  func()
	Plain func()
	//goscript:sync
	quick func()
}

//goscript:async
var OnSave func(string)

func wait() { <-make(chan int) }

// CHECK: Converted{{.*}} :async
func Converted(h Handler) { (func(int))(h)(1) }

// CHECK: CutField
func CutField(h *Hooks) { h.quick = wait; f := h.quick; f() }

// CHECK: CutMethod
func CutMethod(r Remote) { r.Cached() }

// CHECK: CutType
func CutType() bool { return Less(func() bool { wait(); return true })() }

// CHECK: Embedded{{.*}} :async
func Embedded(b Both) { b.Get() }

// CHECK: Field{{.*}} :async
func Field(h Hooks) { h.Load() }

// CHECK: Method{{.*}} :async
func Method(s Store) string { return s.Fetch() }

// CHECK: Unmarked
func Unmarked(s Store, h *Hooks, f func(int)) { s.Name(); h.Plain(); f(1) }

// CHECK: Variable{{.*}} :async
func Variable() { OnSave("") }
