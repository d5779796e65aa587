// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/share-structs.gs.ts | grep -v CHECK | FileCheck %s
// RUN: %tsc %t/main.mts

package main

import "sort"

type job struct{ cost, id int }
type counter struct{ hits int }

// CHECK-LABEL: function reverse
// CHECK-NOT: clone
// CHECK: jobs.array[{{.*}}] = $
// CHECK-NOT: clone
func reverse(jobs []job) {
	for i, j := 0, len(jobs)-1; i < j; i, j = i+1, j-1 {
		jobs[i], jobs[j] = jobs[j], jobs[i]
	}
}

// CHECK-LABEL: function rename
// CHECK-NEXT: jobs.array[{{.*}}] = jobs.array[{{.*}}].clone()
// CHECK-NEXT: .id = 7
func rename(jobs []job) {
	jobs[0].id = 7
}

// Elements that are mostly changed in place keep objects of their own.
// CHECK-LABEL: function count
// CHECK-NOT: clone
// CHECK: .assign(
func count(counters []counter) {
	for i := range counters {
		counters[i].hits++
		counters[0] = counters[i]
	}
}

func main() {
	jobs := []job{{2, 1}, {1, 2}}
	sort.Slice(jobs, func(i, j int) bool { return jobs[i].cost < jobs[j].cost })
	reverse(jobs)
	rename(jobs)
	count(make([]counter, 2))
}
