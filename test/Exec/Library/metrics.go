// Each metric that is listed can be read, with the kind that is listed.
package main

import (
	"fmt"
	"runtime/metrics"
)

func main() {
	samples := []metrics.Sample{{Name: "/sched/goroutines:goroutines"}, {Name: "/no/such:bytes"}}
	metrics.Read(samples)
	fmt.Println(samples[0].Value.Uint64() > 0, samples[1].Value.Kind() == metrics.KindBad)
	for _, description := range metrics.All() {
		samples[0].Name = description.Name
		if metrics.Read(samples); samples[0].Value.Kind() != description.Kind {
			fmt.Println("wrong kind of", description.Name)
		}
	}
}
