// Bench measures GoScript beside native Go and Go's WebAssembly, and ends with
// a table of the ratios that the project has goals for.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goscript/utils/internal/command"
)

var (
	runs   = flag.Int("runs", 3, "time each command `N` times, and keep the fastest")
	scale  = flag.Int("scale", 100, "the work to do, in `percent`")
	extra  = flag.String("flags", "", "more `flags` for goscript, such as -O0")
	useCPU = flag.Bool("cpu", false, "compare processor times, which a busy machine changes less than wall-clock times")
	chosen = flag.String("parts", "", "what to measure: a `list` of time, size, compile, startup, boundary, library and module\n"+
		"(default: the first five, or time if programs are named)")
)

// A part prints its own tables, and adds to the goals.
var parts = map[string]func() error{
	"time":     measurePrograms,
	"size":     measureSizes,
	"compile":  measureColdCompiles,
	"startup":  measureStartup,
	"boundary": measureBoundary,
	"library":  measureLibrary,
	"module":   measureModule,
}

// work is the folder for all that is built.
var work string

var goals = table{{"Target", "Measured", "Goal", "Least"}}

// programsNamed returns the programs that the arguments name, or all.
func programsNamed() (names []string) {
	paths, _ := filepath.Glob(command.SourcePath("bench", "*", "expected.txt"))
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(path))
		if flag.NArg() == 0 || slices.Contains(flag.Args(), name) || slices.Contains(flag.Args(), setOf(name)) {
			names = append(names, name)
		}
	}
	return names
}

func partsChosen() []string {
	switch {
	case *chosen != "":
		return strings.Split(*chosen, ",")
	case flag.NArg() > 0:
		return []string{"time"}
	}
	return []string{"time", "size", "compile", "startup", "boundary"}
}

func run() (failed bool) {
	if *inVM {
		return reportFailure("vm", compareVM(programsNamed()))
	}
	for _, name := range partsChosen() {
		failed = reportFailure(name, parts[name]()) || failed
	}
	if len(goals) > 1 {
		goals.print("Goals")
	}
	return failed
}

func reportFailure(name string, err error) bool {
	if err != nil {
		log.Printf("%s: %.4000v", name, err)
	}
	return err != nil
}

func main() {
	log.SetFlags(0)
	flag.Usage = func() {
		log.Print("usage: ./dev bench [FLAGS] [PROGRAMS... | tuned | held-out]\n" +
			"       ./dev bench [FLAGS] -parts library [PACKAGES...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	for _, name := range partsChosen() {
		if parts[name] == nil {
			log.Fatalf("there is no part %q", name)
		}
	}
	// Go's WebAssembly runs with no environment, so neither side gets this.
	os.Unsetenv("NODE_OPTIONS")

	var err error
	if work, err = os.MkdirTemp("", "bench"); err != nil {
		log.Fatal(err)
	}
	failed := run()
	os.RemoveAll(work)
	if failed {
		os.Exit(1)
	}
}
