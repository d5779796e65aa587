package abi

// FuncPCABIInternal returns a program counter that belongs to no function.
// runtime/pprof uses it to mark a stack that it could not read.
func FuncPCABIInternal(f any) uintptr { return 0 }
