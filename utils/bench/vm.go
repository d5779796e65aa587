// The virtual machine, beside native Go and V8's bytecode interpreter.

package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"goscript/utils/internal/command"
)

var inVM = flag.Bool("vm", false, "compare the virtual machine with native Go and node --jitless, by default with -scale 10 -runs 1")

// measureVM returns the times of Go, of Node and of the virtual machine. The
// last includes compiling.
func measureVM(name string) (times [3]time.Duration, err error) {
	work, err := os.MkdirTemp("", "bench")
	if err != nil {
		return times, err
	}
	defer os.RemoveAll(work)
	source, native := command.SourcePath("bench", name), filepath.Join(work, "native")
	builder := command.Runner{Dir: source}
	if _, err = builder.Must("go", "build", "-o", native, "."); err != nil {
		return times, err
	}
	if _, err = runner.Must("goscript", "compile", "--emit=js", "--output", filepath.Join(work, "js"), source); err != nil {
		return times, err
	}

	var outputs [3]string
	for i, words := range [][]string{
		{native},
		{"node", "--jitless", filepath.Join(work, "js", "main.mjs")},
		{"goscript", "run", "--vm", source},
	} {
		if times[i], outputs[i], err = fastest(append(words, strconv.Itoa(*scale))...); err != nil {
			return times, err
		}
		if outputs[i] != outputs[0] {
			return times, fmt.Errorf("%v printed:\n%snative Go printed:\n%s", words, outputs[i], outputs[0])
		}
	}
	return times, nil
}

// Both interpreters are slow, so these take the place of the usual defaults.
const vmScale, vmRuns = 10, 1

func compareVM(names []string) error {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if !given["scale"] {
		*scale = vmScale
	}
	if !given["runs"] {
		*runs = vmRuns
	}
	fmt.Printf("At %d%% of the work, the fastest of %d. The VM's time includes compiling.\n\n", *scale, *runs)
	fmt.Println("| Program  | Go ms | Jitless ms | VM ms |  × Go | × Jitless |")
	fmt.Println("|----------|------:|-----------:|------:|------:|----------:|")
	var logNative, logNode, count float64
	for _, name := range names {
		times, err := measureVM(name)
		if err != nil {
			return fmt.Errorf("%s: %.2000v", name, err)
		}
		overNative, overNode := times[2].Seconds()/times[0].Seconds(), times[2].Seconds()/times[1].Seconds()
		fmt.Printf("| %-8s | %5d | %10d | %5d | %5.1f | %9.2f |\n", name,
			times[0].Milliseconds(), times[1].Milliseconds(), times[2].Milliseconds(), overNative, overNode)
		logNative += math.Log(overNative)
		logNode += math.Log(overNode)
		count++
	}
	fmt.Printf("\nGeometric mean of %.0f programs: %.2f × the time of native Go, %.2f × that of node --jitless.\n",
		count, math.Exp(logNative/count), math.Exp(logNode/count))
	return nil
}
