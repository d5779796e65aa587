// runtime.Caller in marked functions is right without a source map.
// RUN: goscript compile %s --emit=js --output %t --verify-each
// RUN: esbuild %t/main.mjs --bundle --minify --format=esm --platform=node --log-level=error --outfile=%t.mjs
// RUN: node %t.mjs 2>&1 | FileCheck %s

package main

import "runtime"

//goscript:callsite
func report(skip int, labels ...string) {
	pc, file, line, ok := runtime.Caller(skip)
	println(len(labels), file, line, ok, runtime.FuncForPC(pc).Name())
}

type logger struct{}

//goscript:callsite
func (logger) log(skip int) { report(skip, "a", "b") }

func main() {
	// CHECK: 0 ./callsite.go 12 true main.report
	report(0)
	// CHECK-NEXT: 1 ./callsite.go [[@LINE+1]] true main.main
	report(1, "a")
	// CHECK-NEXT: 2 ./callsite.go 19 true main.logger.log
	logger{}.log(1)
	// CHECK-NEXT: 2 ./callsite.go [[@LINE+1]] true main.main
	logger{}.log(2)
	// CHECK-NEXT: 0 ./callsite.go 12 true main.report
	indirect := report
	indirect(0)
}
