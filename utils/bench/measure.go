// Timing commands, building programs, and printing tables.

package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"goscript/utils/internal/command"
)

var runner = command.Runner{Timeout: 5 * time.Minute, Memory: 8 << 30}

// A sample is the least that a command used in several runs.
type sample struct {
	time   time.Duration
	peak   int64
	output string
}

func (s sample) over(other sample) float64 { return s.time.Seconds() / other.time.Seconds() }

// race runs the commands in turn, so that a change in the machine's speed
// affects them alike.
func race(r command.Runner, rounds int, commands ...[]string) ([]sample, error) {
	best := slices.Repeat([]sample{{time: math.MaxInt64, peak: math.MaxInt64}}, len(commands))
	for range max(rounds, 1) {
		for i, words := range commands {
			var used command.Usage
			r.Usage = &used
			output, err := r.Must(words[0], words[1:]...)
			if err != nil {
				return nil, err
			}
			if *useCPU {
				used.Wall = used.Processor
			}
			best[i] = sample{min(best[i].time, used.Wall), min(best[i].peak, used.PeakBytes), output}
		}
	}
	return best, nil
}

// fastest returns the shortest time of a command, and its output.
func fastest(words ...string) (time.Duration, string, error) {
	best, err := race(runner, *runs, words)
	if err != nil {
		return 0, "", err
	}
	return best[0].time, best[0].output, nil
}

func goscript(subcommand string, arguments ...string) []string {
	return slices.Concat([]string{"goscript", subcommand}, strings.Fields(*extra), arguments)
}

// A build is a folder of bench/, and the place for what is made from it.
type build struct{ source, folder string }

func newBuild(name string) build {
	return build{command.SourcePath("bench", name), filepath.Join(work, name)}
}

func (b build) path(elements ...string) string {
	return filepath.Join(b.folder, filepath.Join(elements...))
}

// compileCommand writes the output folder "js" or "ts".
func (b build) compileCommand(language string) []string {
	return goscript("compile", "--emit="+language, "--output", b.path(language), b.source)
}

func (b build) wasmCommand(environment ...string) []string {
	return slices.Concat([]string{"env", "GOOS=js", "GOARCH=wasm"}, environment,
		[]string{"go", "-C", b.source, "build", "-o", b.path("main.wasm"), "."})
}

// bundleCommand writes "bundle.mjs", from a file of the output folder "js".
func (b build) bundleCommand(entry string) []string {
	return []string{"esbuild", b.path("js", entry), "--bundle", "--minify", "--format=esm",
		"--platform=neutral", "--external:node:*", "--outfile=" + b.path("bundle.mjs")}
}

func runAll(commands ...[]string) error {
	_, err := race(runner, 1, commands...)
	return err
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}

// A table has its headings as its first row.
type table [][]string

// add appends a row whose cells are separated by "|".
func (t *table) add(format string, arguments ...any) {
	*t = append(*t, strings.Split(fmt.Sprintf(format, arguments...), "|"))
}

// print writes Markdown, with all columns but the first aligned to the right.
func (t table) print(title string) {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	fmt.Printf("## %s\n\n", title)
	for n, row := range t {
		line, rule := fmt.Sprintf("| %-*s |", widths[0], row[0]), "|"+strings.Repeat("-", widths[0]+2)+"|"
		for i := 1; i < len(row); i++ {
			line += fmt.Sprintf(" %*s |", widths[i], row[i])
			rule += strings.Repeat("-", widths[i]+1) + ":|"
		}
		fmt.Println(line)
		if n == 0 {
			fmt.Println(rule)
		}
	}
	fmt.Println()
}
