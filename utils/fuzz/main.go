// Fuzz generates Go programs from seeds, and compares what they print under
// real Go with what they print under GoScript, with and without optimisation.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"goscript/utils/internal/command"
)

var (
	first       = flag.Uint64("seed", 1, "the first `seed`")
	count       = flag.Int("count", 200, "the `number` of seeds")
	batchSize   = flag.Int("batch", 25, "the `number` of seeds that are compiled as one program")
	jobs        = flag.Int("jobs", runtime.NumCPU(), "the `number` of batches that run at once")
	maxFailures = flag.Int64("max-failures", 10, "stop after this `number` of failures")
	goOnly      = flag.Bool("go-only", false, "only check that the programs compile and run under real Go")
	printOnly   = flag.Bool("print", false, "print the program of the first seed")
)

// modes lists the ways to run a program with GoScript.
var modes = [][]string{{"run"}, {"run", "-O0"}}

var checked, failures atomic.Int64

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *printOnly {
		os.Stdout.Write(formatted(*first))
		return
	}

	seeds := make([]uint64, max(*count, 0))
	for i := range seeds {
		seeds[i] = *first + uint64(i)
	}
	batches := make(chan []uint64)
	var workers sync.WaitGroup
	for range max(*jobs, 1) {
		workers.Go(func() {
			for batch := range batches {
				check(batch)
			}
		})
	}
	for batch := range slices.Chunk(seeds, max(*batchSize, 1)) {
		batches <- batch
	}
	close(batches)
	workers.Wait()

	fmt.Printf("%d programs checked, %d failed\n", checked.Load(), failures.Load())
	if failures.Load() > 0 {
		os.Exit(1)
	}
}

// check halves a failing batch until it has the seeds that fail alone.
func check(seeds []uint64) {
	if failures.Load() >= *maxFailures {
		return
	}
	err := compare(generate(seeds))
	if err == nil {
		checked.Add(int64(len(seeds)))
		return
	}
	if len(seeds) == 1 {
		checked.Add(1)
		fail(fmt.Sprintf("seed %d", seeds[0]), err, formatted(seeds[0]))
		return
	}
	before := failures.Load()
	check(seeds[:len(seeds)/2])
	check(seeds[len(seeds)/2:])
	if failures.Load() == before && before < *maxFailures {
		fail(fmt.Sprintf("seeds %d to %d", seeds[0], seeds[len(seeds)-1]), err, []byte(generate(seeds)))
	}
}

// fail reports a failure, and keeps its program.
func fail(what string, cause error, program []byte) {
	failures.Add(1)
	path := command.SourcePath("build", "fuzz", strings.ReplaceAll(what, " ", "-")+".go")
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, program, 0o666)); err != nil {
		path = err.Error()
	}
	fmt.Printf("%s (%s): %v\n", what, path, cause)
}

func formatted(seed uint64) []byte {
	program := []byte(generate([]uint64{seed}))
	if tidy, err := format.Source(program); err == nil {
		return tidy
	}
	return program
}

func compare(program string) error {
	dir, err := os.MkdirTemp("", "goscript-fuzz-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o666); err != nil {
		return err
	}

	runner := command.Runner{Dir: dir, Timeout: 2 * time.Minute, Memory: 4 << 30}
	// Without its optimiser Go compiles sooner, and has fewer bugs of its own.
	want, err := runner.Run("go", "run", "-gcflags=-N -l -dwarf=false", "main.go")
	if err != nil {
		return fmt.Errorf("the generator is at fault: go run: %w\n%s", err, lastLines(want))
	}
	if *goOnly {
		return nil
	}
	for _, mode := range modes {
		name := "goscript " + strings.Join(mode, " ")
		got, err := runner.Run("goscript", append(slices.Clip(mode), "main.go")...)
		if err != nil {
			return fmt.Errorf("%s: %w\n%s", name, err, lastLines(got))
		}
		if got != want {
			return fmt.Errorf("%s: %s", name, firstDifference(got, want))
		}
	}
	return nil
}

func lastLines(output string) string {
	all := strings.Split(strings.TrimSpace(output), "\n")
	return "\t" + strings.Join(all[max(len(all)-12, 0):], "\n\t")
}

// firstDifference describes two outputs that are not equal.
func firstDifference(got, want string) string {
	for line := 1; ; line++ {
		gotLine, gotRest, _ := strings.Cut(got, "\n")
		wantLine, wantRest, _ := strings.Cut(want, "\n")
		if gotLine != wantLine || gotRest == wantRest {
			return fmt.Sprintf("line %d is %q, but Go prints %q", line, gotLine, wantLine)
		}
		got, want = gotRest, wantRest
	}
}
