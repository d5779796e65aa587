// Intrinsics for the garbage collector.

package goscript

// CollectGarbage runs a collection, if the host allows it.
//
//goscript:suspends
func CollectGarbage()

// HeapHistory returns the heap's size, the blocks in use, the bytes and blocks
// freed so far, and the count of collections. All are zero if the back end does
// not know them.
func HeapHistory() (size, blocks, freedBytes, freedBlocks, collections int)

// SetFinalizer is runtime.SetFinalizer. It does nothing in a back end that cannot
// give back what it has freed.
//
//goscript:noescape
func SetFinalizer(obj, finalizer any)

// A Weak refers to a variable without keeping it.
//
//goscript:opaque
type Weak *struct{}

// MakeWeak returns the one Weak of a variable. It returns nil if p is nil.
func MakeWeak[T any](p *T) Weak

// WeakTarget returns the variable, or nil once it is freed.
func WeakTarget[T any](w Weak) *T

//goscript:opaque
type Cleanup *struct{}

// AddCleanup calls action, which must not wait, after *p is freed.
func AddCleanup[T any](p *T, action func()) Cleanup

// StopCleanup cancels a call. It ignores nil.
func StopCleanup(c Cleanup)
