//goscript:replace-package

// Package testdeps gives package testing what it may not import itself. There
// is no profiler, coverage or fuzzing engine behind it.
package testdeps

import (
	"errors"
	"internal/testlog"
	"io"
	"reflect"
	"regexp"
	"time"
)

// CorpusEntry is identical to the type that packages testing and fuzz use.
type CorpusEntry = struct {
	Parent     string
	Path       string
	Data       []byte
	Values     []any
	Generation int
	IsSeed     bool
}

// TestDeps is the first argument of testing.MainStart.
type TestDeps struct {
	Path string // of the package under test
}

var (
	errProfiling = errors.New("goscript test cannot write profiles")
	errFuzzing   = errors.New("goscript test runs the seeds of a fuzz target, but cannot fuzz")

	patterns = map[string]*regexp.Regexp{}
)

func (d TestDeps) ImportPath() string    { return d.Path }
func (TestDeps) ModulePath() string      { return "" }
func (TestDeps) SetPanicOnExit0(on bool) { testlog.SetPanicOnExit0(on) }

func (TestDeps) MatchString(pattern, name string) (bool, error) {
	if patterns[pattern] == nil {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return false, err
		}
		patterns[pattern] = compiled
	}
	return patterns[pattern].MatchString(name), nil
}

func (TestDeps) StartCPUProfile(io.Writer) error             { return errProfiling }
func (TestDeps) StopCPUProfile()                             {}
func (TestDeps) WriteProfileTo(string, io.Writer, int) error { return errProfiling }

// The test log serves the go command's cache of results, which we lack.
func (TestDeps) StartTestLog(io.Writer) {}
func (TestDeps) StopTestLog() error     { return nil }

func (TestDeps) CoordinateFuzzing(time.Duration, int64, time.Duration, int64, int, []CorpusEntry, []reflect.Type, string, string) error {
	return errFuzzing
}
func (TestDeps) RunFuzzWorker(func(CorpusEntry) error) error { return errFuzzing }

// A program with fuzz targets takes these two from package fuzzdeps.
func (TestDeps) ReadCorpus(string, []reflect.Type) ([]CorpusEntry, error) { return nil, errFuzzing }
func (TestDeps) CheckCorpus([]any, []reflect.Type) error                  { return errFuzzing }

func (TestDeps) ResetCoverage()    {}
func (TestDeps) SnapshotCoverage() {}
func (TestDeps) InitRuntimeCoverage() (string, func(string, string) (string, error), func() float64) {
	return "", nil, nil
}
