// Package fakenet tells net/http when the in-process network, which is all that
// package net has on this target, comes into use.
package fakenet

var (
	listening bool
	watcher   func()
)

// NoteListener records that the program listens for connections.
func NoteListener() {
	listening = true
	if watcher != nil {
		watcher()
	}
}

// OnListener calls f once the program listens, which it may already.
func OnListener(f func()) {
	watcher = f
	if listening {
		f()
	}
}
