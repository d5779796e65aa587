// Conformance runs Go's own tests, from the installed Go, against goscript.
//
// It fails if a test fails that known-failures.txt does not list, or if a
// listed test passes.
package main

import (
	"flag"
	"fmt"
	"hash/fnv"
	"log"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"goscript/utils/internal/command"
)

var (
	kinds   = flag.String("kind", "run,compile,errorcheck,types", "the `kinds` of test to run; there are also std and modules")
	sample  = flag.Uint("sample", 1, "run one test in `N`, always the same ones")
	jobs    = flag.Int("j", runtime.NumCPU(), "the number of tests to run at once")
	timeout = flag.Duration("timeout", time.Minute, "the time cap of each command")
	memory  = flag.Int64("memory", 4096, "the memory cap of each command, in `MiB`")
	extra   = flag.String("flags", "", "more `flags` for goscript run and compile, such as -O0")
	verbose = flag.Bool("v", false, "print each failure in full")
	keep    = flag.Bool("keep", false, "keep the working folder of each failed test")
	listed  = flag.Bool("listed", false, "run only the known failures")
	resume  = flag.Bool("resume", false, "use the last results of each package of std and modules that has some")
	table   = flag.Bool("table", false, "print the results of std and modules as a Markdown table")
	update  = flag.Bool("update", false, "record the results in known-failures.txt")
)

// A test is one file or folder of a suite.
type test struct {
	name     string
	kind     string
	excluded string // why the test does not count, if it does not
	run      func(*sandbox) error

	// runParts, in place of run, returns the failures of a package's tests by
	// name. Each counts as a test of its own, named "package:name".
	runParts func(*sandbox) map[string]string
}

// An outcome is the result of a test. Its failure is empty if the test passed.
type outcome struct {
	test
	failure string
}

func main() {
	log.SetFlags(0)
	flag.Usage = func() {
		log.Print("usage: ./dev conformance [FLAGS] [REGEXP]")
		flag.PrintDefaults()
	}
	flag.Parse()
	filter, err := regexp.Compile(strings.Join(flag.Args(), "|"))
	must(err)
	goroot, err := command.GoRoot()
	must(err)
	knownPath := command.SourcePath("utils", "conformance", "known-failures.txt")
	known, err := readKnownFailures(knownPath)
	must(err)

	tests := slices.Concat(compilerTests(goroot), checkerTests(goroot))
	if isChosen("std") {
		tests = append(tests, standardTests(goroot)...)
	}
	if isChosen("modules") {
		tests = append(tests, moduleTests(goroot)...)
	}
	tests = slices.DeleteFunc(tests, func(t test) bool {
		return !isChosen(t.kind) || !filter.MatchString(t.name) || !inSample(t.name) ||
			*listed && !known.mentions(t.name)
	})
	if len(tests) == 0 {
		log.Fatal("no test matches")
	}

	outcomes := runAll(tests)
	if *table {
		printTable(outcomes, known)
	} else {
		printSummary(outcomes, known)
	}
	if *update {
		known.record(outcomes)
		must(known.write(knownPath))
	} else if !printSurprises(outcomes, known) {
		os.Exit(1)
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func inSample(name string) bool {
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return uint(hash.Sum32()>>8)%max(*sample, 1) == 0
}

func isChosen(kind string) bool {
	return slices.Contains(strings.Split(*kinds, ","), kind)
}

func runAll(tests []test) []outcome {
	outcomes := make([][]outcome, len(tests))
	slots := make(chan struct{}, max(*jobs, 1))
	var running sync.WaitGroup
	lastReport := time.Now()
	for i, t := range tests {
		slots <- struct{}{}
		running.Go(func() {
			outcomes[i] = runOne(t)
			<-slots
		})
		if time.Since(lastReport) > 30*time.Second {
			lastReport = time.Now()
			log.Printf("%d of %d", i, len(tests))
		}
	}
	running.Wait()
	return slices.Concat(outcomes...)
}

func runOne(t test) (outcomes []outcome) {
	if t.excluded != "" {
		return []outcome{{test: t}}
	}
	box := newSandbox()
	printed := map[string]bool{}
	add := func(part test, failure string) {
		failure = strings.ReplaceAll(strings.TrimSpace(failure), box.dir+"/", "")
		outcomes = append(outcomes, outcome{part, failure})
		if failure != "" && !printed[failure] {
			printed[failure] = true
			if *verbose {
				fmt.Printf("--- %s\n%s\n", part.name, firstLines(failure, 40))
			}
		}
	}
	if t.runParts != nil {
		failures := t.runParts(box)
		for _, name := range slices.Sorted(maps.Keys(failures)) {
			add(test{name: t.name + ":" + name, kind: t.kind}, failures[name])
		}
	} else if err := t.run(box); err != nil {
		add(t, err.Error())
	} else {
		add(t, "")
	}
	if *keep && len(printed) > 0 {
		fmt.Printf("%s is kept in %s\n", t.name, box.dir)
	} else {
		must(os.RemoveAll(box.dir))
	}
	return outcomes
}
