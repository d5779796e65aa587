// The tests that read a goroutine's labels from Go's own runtime.

//goscript:skip-tests runtime_test.go

package pprof
