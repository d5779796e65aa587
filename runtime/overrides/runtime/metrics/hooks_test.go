// What the package's own tests take from Go's runtime.

package metrics

import _ "unsafe"

//go:linkname readMetricNames runtime/metrics_test.runtime_readMetricNames
func readMetricNames() (names []string) {
	for name := range readers {
		names = append(names, name)
	}
	return names
}
