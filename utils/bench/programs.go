// The run time and peak memory of the programs in bench/.

package main

import (
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"strconv"

	"goscript/utils/internal/command"
)

var withBun = flag.Bool("bun", true, "also run each program in Bun")

// Nobody profiles these, so they show what other code can expect.
var heldOut = []string{"calendar", "config", "crawler", "exchange", "inbox", "neural", "rollout", "spelling", "sudoku", "warehouse"}

func setOf(program string) string {
	if slices.Contains(heldOut, program) {
		return "held-out"
	}
	return "tuned"
}

// A timing holds the samples of one program. Those for Bun may be zero.
type timing struct {
	name                             string
	native, wasm, node, bunWasm, bun sample
}

func (t timing) overGo() float64       { return t.node.over(t.native) }
func (t timing) overWasm() float64     { return t.node.over(t.wasm) }
func (t timing) bunOverWasm() float64  { return t.bun.over(t.bunWasm) }
func (t timing) peakOverWasm() float64 { return float64(t.node.peak) / float64(t.wasm.peak) }

// timeProgram fails unless all builds of the program print the same.
func timeProgram(name string, wasm []string, bun string) (timing, error) {
	b := newBuild(name)
	native := []string{"go", "-C", b.source, "build", "-o", b.path("native"), "."}
	if err := runAll(b.compileCommand("js"), native, b.wasmCommand()); err != nil {
		return timing{}, err
	}
	percent, entry := strconv.Itoa(*scale), b.path("js", "main.mjs")
	commands := [][]string{
		{b.path("native"), percent},
		append(slices.Clone(wasm), b.path("main.wasm"), percent),
		{"node", entry, percent},
	}
	if bun != "" {
		loader := wasm[len(wasm)-1]
		commands = append(commands, []string{"env", "-i", bun, loader, b.path("main.wasm"), percent},
			[]string{bun, entry, percent})
	}
	samples, err := race(runner, *runs, commands...)
	if err != nil {
		return timing{}, err
	}
	for i, s := range samples {
		if s.output != samples[0].output {
			return timing{}, fmt.Errorf("%v printed:\n%snative Go printed:\n%s", commands[i], s.output, samples[0].output)
		}
	}
	samples = append(samples, sample{}, sample{})
	return timing{name, samples[0], samples[1], samples[2], samples[3], samples[4]}, nil
}

func mean(timings []timing, ratio func(timing) float64) float64 {
	var ratios []float64
	for _, t := range timings {
		ratios = append(ratios, ratio(t))
	}
	return geometricMean(ratios)
}

func worst(timings []timing, ratio func(timing) float64) string {
	found := timings[0]
	for _, t := range timings {
		if ratio(t) > ratio(found) {
			found = t
		}
	}
	return fmt.Sprintf("%.2f × (%s)", ratio(found), found.name)
}

func printTimings(title string, timings []timing) {
	rows := table{{"Program", "Go ms", "Wasm ms", "GoScript ms", "× Go", "× Wasm", "Wasm MB", "MB", "× Wasm",
		"Bun: Wasm ms", "GoScript ms", "× Wasm"}}
	for _, t := range timings {
		rows.add("%s|%d|%d|%d|%.1f|%.2f|%d|%d|%.2f|%d|%d|%.2f", t.name,
			t.native.time.Milliseconds(), t.wasm.time.Milliseconds(), t.node.time.Milliseconds(), t.overGo(), t.overWasm(),
			t.wasm.peak/1e6, t.node.peak/1e6, t.peakOverWasm(),
			t.bunWasm.time.Milliseconds(), t.bun.time.Milliseconds(), t.bunOverWasm())
	}
	rows.add("Geometric mean||||%.1f|%.2f|||%.2f|||%.2f", mean(timings, timing.overGo), mean(timings, timing.overWasm),
		mean(timings, timing.peakOverWasm), mean(timings, timing.bunOverWasm))
	if !*withBun {
		for i, row := range rows {
			rows[i] = row[:len(row)-3]
		}
	}
	rows.print(title)
}

func addTimeGoal(programs string, timings []timing) {
	goals.add("Run time against WebAssembly, %s|%.2f × as fast|2 ×|1.4 ×", programs, 1/mean(timings, timing.overWasm))
}

func measurePrograms() error {
	wasm, err := command.WasmCommand()
	if err != nil {
		return err
	}
	var bun string
	if *withBun {
		if bun, err = exec.LookPath("bun"); err != nil {
			return fmt.Errorf("%w; pass -bun=false", err)
		}
	}
	var all []timing
	var failures []error
	for _, set := range []string{"tuned", "held-out"} {
		var timings []timing
		for _, name := range programsNamed() {
			if setOf(name) != set {
				continue
			}
			if t, err := timeProgram(name, wasm, bun); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", name, err))
			} else {
				timings = append(timings, t)
			}
		}
		if len(timings) > 0 {
			printTimings("Run time and peak memory of "+set+" programs", timings)
			addTimeGoal(fmt.Sprint(len(timings), " ", set), timings)
			all = append(all, timings...)
		}
	}
	if len(all) == 0 {
		return errors.Join(append(failures, errors.New("no program of bench/ was measured"))...)
	}
	addTimeGoal(fmt.Sprint("all ", len(all)), all)
	if *withBun {
		goals.add("The same in Bun|%.2f × as fast||", 1/mean(all, timing.bunOverWasm))
	}
	goals.add("Worst run time|%s|1 ×|1.5 ×", worst(all, timing.overWasm))
	goals.add("Peak memory, geometric mean|%.2f ×|1 ×|2 ×", mean(all, timing.peakOverWasm))
	goals.add("Worst peak memory|%s|1 ×|2 ×", worst(all, timing.peakOverWasm))
	return errors.Join(failures...)
}
