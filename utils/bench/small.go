// The size, cold compile and start-up of the small programs in bench/size.

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"os"
	"time"

	"goscript/utils/internal/command"
)

var smallPrograms = []struct {
	name, title string
	goal, least int // in KB
}{
	{"size/hello", "`fmt.Println(\"hello\")`", 2, 10},
	{"size/printf", "`fmt.Printf(\"%+v\", aStruct)`", 30, 60},
	{"size/jsonregexp", "`encoding/json` and `regexp`", 90, 150},
}

func gzippedKB(path string) (float64, error) {
	data, err := os.ReadFile(path)
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	writer.Write(data)
	writer.Close()
	return float64(packed.Len()) / 1000, err
}

func bundledKB(b build, entry string) (float64, error) {
	if err := runAll(b.compileCommand("js"), b.bundleCommand(entry)); err != nil {
		return 0, err
	}
	return gzippedKB(b.path("bundle.mjs"))
}

func measureSizes() error {
	rows := table{{"Program", "KB", "Wasm KB", "Wasm ÷ GoScript"}}
	for _, program := range smallPrograms {
		b := newBuild(program.name)
		size, err := bundledKB(b, "main.mjs")
		if err != nil {
			return err
		}
		if err := runAll(b.wasmCommand()); err != nil {
			return err
		}
		wasmSize, err := gzippedKB(b.path("main.wasm"))
		if err != nil {
			return err
		}
		rows.add("%s|%.1f|%.0f|%.0f", program.title, size, wasmSize, wasmSize/size)
		goals.add("Size of %s|%.1f KB|%d KB|%d KB", program.title, size, program.goal, program.least)
	}
	size, err := bundledKB(newBuild("size/upper"), "@goscript/bench/size/upper/index.js")
	rows.add("A library that calls `strings.ToUpper`|%.1f||", size)
	rows.print("Size, minified and gzipped")
	return err
}

// coldWasmBuild times Go once, as it takes seconds.
func coldWasmBuild(r command.Runner, words func(cache string) []string) (sample, error) {
	cache, err := os.MkdirTemp(work, "cache")
	if err != nil {
		return sample{}, err
	}
	defer os.RemoveAll(cache)
	samples, err := race(r, 1, words("GOCACHE="+cache))
	if err != nil {
		return sample{}, err
	}
	return samples[0], nil
}

// coldCompile times a compile whose output folder is not there yet.
func coldCompile(r command.Runner, output string, words []string) (sample, error) {
	samples, err := race(r, *runs, []string{"rm", "-rf", output}, words)
	if err != nil {
		return sample{}, err
	}
	return samples[1], nil
}

func measureColdCompiles() error {
	rows := table{{"Program", "Wasm ms", "GoScript ms", "Wasm ÷ GoScript"}}
	least := math.Inf(1)
	for _, program := range smallPrograms {
		b := newBuild(program.name)
		ours, err := coldCompile(runner, b.path("ts"), b.compileCommand("ts"))
		if err != nil {
			return err
		}
		wasm, err := coldWasmBuild(runner, func(cache string) []string { return b.wasmCommand(cache) })
		if err != nil {
			return err
		}
		rows.add("%s|%d|%d|%.0f", program.title, wasm.time.Milliseconds(), ours.time.Milliseconds(), wasm.over(ours))
		least = min(least, wasm.over(ours))
	}
	rows.print("Compile with an empty cache")
	goals.add("Cold compile against WebAssembly, worst of %d|%.0f × as fast|50 ×|20 ×", len(smallPrograms), least)
	return nil
}

func measureStartup() error {
	const roundsPerRun = 7
	wasm, err := command.WasmCommand()
	if err != nil {
		return err
	}
	b := newBuild("size/printf")
	if err := runAll(b.compileCommand("js"), b.compileCommand("ts"), b.bundleCommand("main.mjs"), b.wasmCommand()); err != nil {
		return err
	}
	if err := os.WriteFile(b.path("empty.mjs"), nil, 0o666); err != nil {
		return err
	}
	titles := []string{"`node` on an empty module", "Output folder, JavaScript", "The same, bundled and minified",
		"Output folder, TypeScript", "`goscript run`, with its compile", "Go's WebAssembly"}
	samples, err := race(runner, *runs*roundsPerRun,
		[]string{"node", b.path("empty.mjs")},
		[]string{"node", b.path("js", "main.mjs")},
		[]string{"node", b.path("bundle.mjs")},
		[]string{"node", b.path("ts", "main.mts")},
		goscript("run", b.source),
		append(wasm, b.path("main.wasm")))
	if err != nil {
		return err
	}
	overBare := func(s sample) string {
		return fmt.Sprintf("%.1f", float64(s.time-samples[0].time)/float64(time.Millisecond))
	}
	rows := table{{"Form", "ms", "Over a bare `node`"}}
	for i, s := range samples {
		rows.add("%s|%.1f|%s", titles[i], s.time.Seconds()*1000, overBare(s))
	}
	rows.print("Start-up of " + smallPrograms[1].title)
	goals.add("Start-up over a bare `node`|%s ms|10 ms|30 ms", overBare(samples[1]))
	return nil
}
