// Bench measures the programs in bench/: their run time beside native Go and
// Go's WebAssembly, their compile time, and their minified and gzipped size.
package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"goscript/utils/internal/command"
)

var (
	runs   = flag.Int("runs", 3, "time each command `N` times, and keep the fastest")
	scale  = flag.Int("scale", 100, "the work to do, in `percent`")
	engine = flag.String("engine", "node", "the `command` that runs our JavaScript")
	extra  = flag.String("flags", "", "more `flags` for goscript compile, such as -O0")
)

const hello = "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(\"hello\") }\n"

var runner = command.Runner{Timeout: 5 * time.Minute, Memory: 8 << 30}

// A measurement is one row of the table.
type measurement struct {
	native, wasm, goscript, compile time.Duration
	size, wasmSize                  int
}

// fastest returns the shortest wall-clock time of a command, and its output.
func fastest(words ...string) (best time.Duration, output string, err error) {
	best = math.MaxInt64
	for range max(*runs, 1) {
		start := time.Now()
		if output, err = runner.Must(words[0], words[1:]...); err != nil {
			return 0, "", err
		}
		best = min(best, time.Since(start))
	}
	return best, output, nil
}

func gzippedSize(path string) (int, error) {
	data, err := os.ReadFile(path)
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	writer.Write(data)
	writer.Close()
	return packed.Len(), err
}

// buildWithGo writes the programs "native" and "main.wasm" into work.
func buildWithGo(source, work string) error {
	builder := command.Runner{Dir: source}
	if _, err := builder.Must("go", "build", "-o", filepath.Join(work, "native"), "."); err != nil {
		return err
	}
	builder.Env = []string{"GOOS=js", "GOARCH=wasm"}
	_, err := builder.Must("go", "build", "-o", filepath.Join(work, "main.wasm"), ".")
	return err
}

// measure fails unless all three builds of the program print the same.
func measure(source, work string) (m measurement, err error) {
	entry, bundle := filepath.Join(work, "js", "main.mjs"), filepath.Join(work, "bundle.mjs")
	compile := []string{"goscript", "compile", "--emit=js", "--output", filepath.Dir(entry), source}
	if m.compile, _, err = fastest(append(compile, strings.Fields(*extra)...)...); err != nil {
		return m, err
	}
	if err = buildWithGo(source, work); err != nil {
		return m, err
	}
	wasm, err := command.WasmCommand()
	if err != nil {
		return m, err
	}

	var want string
	for _, build := range []struct {
		words []string
		time  *time.Duration
	}{
		{[]string{filepath.Join(work, "native")}, &m.native},
		{append(wasm, filepath.Join(work, "main.wasm")), &m.wasm},
		{append(strings.Fields(*engine), entry), &m.goscript},
	} {
		var output string
		if *build.time, output, err = fastest(append(build.words, strconv.Itoa(*scale))...); err != nil {
			return m, err
		}
		if build.time == &m.native {
			want = output
		} else if output != want {
			return m, fmt.Errorf("%v printed:\n%snative Go printed:\n%s", build.words, output, want)
		}
	}

	if _, err = runner.Must("esbuild", entry, "--bundle", "--minify", "--format=esm",
		"--platform=neutral", "--external:node:*", "--outfile="+bundle); err != nil {
		return m, err
	}
	if m.size, err = gzippedSize(bundle); err != nil {
		return m, err
	}
	m.wasmSize, err = gzippedSize(filepath.Join(work, "main.wasm"))
	return m, err
}

// measureProgram measures a folder of bench/, or the hello world.
func measureProgram(name string) (measurement, error) {
	work, err := os.MkdirTemp("", "bench")
	if err != nil {
		return measurement{}, err
	}
	defer os.RemoveAll(work)
	if name != "hello" {
		return measure(command.SourcePath("bench", name), work)
	}
	for name, text := range map[string]string{"go.mod": "module hello\n\ngo 1.26\n", "main.go": hello} {
		if err := os.WriteFile(filepath.Join(work, name), []byte(text), 0o666); err != nil {
			return measurement{}, err
		}
	}
	return measure(work, work)
}

func allPrograms() []string {
	names := []string{"hello"}
	paths, _ := filepath.Glob(command.SourcePath("bench", "*", "expected.txt"))
	for _, path := range paths {
		names = append(names, filepath.Base(filepath.Dir(path)))
	}
	return names
}

func main() {
	log.SetFlags(0)
	flag.Usage = func() {
		log.Print("usage: ./dev bench [FLAGS] [PROGRAMS... | boundary]")
		flag.PrintDefaults()
	}
	flag.Parse()
	names := flag.Args()
	if len(names) == 1 && names[0] == "boundary" {
		if err := measureBoundary(); err != nil {
			log.Fatal(err)
		}
		return
	}
	if len(names) == 0 {
		names = allPrograms()
	}
	if *inVM {
		if err := compareVM(names); err != nil {
			log.Fatal(err)
		}
		return
	}

	fmt.Println("| Program  | Go ms | Wasm ms | GoScript ms | × Go | × Wasm | Compile ms |    KB | Wasm KB |")
	fmt.Println("|----------|------:|--------:|------------:|-----:|-------:|-----------:|------:|--------:|")
	var logNative, logWasm, count float64
	failed := false
	for _, name := range names {
		m, err := measureProgram(name)
		if err != nil {
			log.Printf("%s: %.2000v", name, err)
			failed = true
			continue
		}
		overNative, overWasm := m.goscript.Seconds()/m.native.Seconds(), m.goscript.Seconds()/m.wasm.Seconds()
		fmt.Printf("| %-8s | %5d | %7d | %11d | %4.1f | %6.2f | %10d | %5.1f | %7.0f |\n", name,
			m.native.Milliseconds(), m.wasm.Milliseconds(), m.goscript.Milliseconds(), overNative, overWasm,
			m.compile.Milliseconds(), float64(m.size)/1000, float64(m.wasmSize)/1000)
		if name != "hello" {
			logNative += math.Log(overNative)
			logWasm += math.Log(overWasm)
			count++
		}
	}
	if count > 0 {
		fmt.Printf("\nGeometric mean of %.0f programs: %.2f × the time of native Go, %.2f × that of WebAssembly.\n",
			count, math.Exp(logNative/count), math.Exp(logWasm/count))
	}
	if flag.NArg() == 0 {
		fmt.Println()
		if err := measureBoundary(); err != nil {
			log.Print(err)
			failed = true
		}
	}
	if failed {
		os.Exit(1)
	}
}
