// Package fuzzdeps extends package testdeps to read the seeds of fuzz targets.
package fuzzdeps

import (
	"internal/fuzz"
	"reflect"
	"testing/internal/testdeps"
)

// TestDeps is the first argument of testing.MainStart.
type TestDeps struct{ testdeps.TestDeps }

func (TestDeps) ReadCorpus(dir string, types []reflect.Type) ([]fuzz.CorpusEntry, error) {
	return fuzz.ReadCorpus(dir, types)
}

func (TestDeps) CheckCorpus(values []any, types []reflect.Type) error {
	return fuzz.CheckCorpus(values, types)
}
