// The compile of the largest module, and gsopt on its GSIR.

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goscript/utils/internal/modules"
)

const largestModule = "github.com/aperturerobotics/protobuf-go-lite"

func measureModule() (err error) {
	r := runner
	if r.Dir, err = modules.Folder(modules.Providing(largestModule)); err != nil {
		return err
	}
	withGo := r
	withGo.Env = modules.WasmEnv
	listed, err := withGo.Must("go", "list", "-f", `{{if and .GoFiles (ne .Name "main")}}library {{.ImportPath}}{{end}}`, "./...")
	if err != nil {
		return err
	}
	var packages []string
	for line := range strings.Lines(listed) {
		if path, ok := strings.CutPrefix(strings.TrimSpace(line), "library "); ok {
			packages = append(packages, path)
		}
	}

	output, ir := filepath.Join(work, "module"), filepath.Join(work, "module.gsir")
	compile := func(flags ...string) []string {
		return goscript("compile", slices.Concat([]string{"--no-warnings"}, flags, packages)...)
	}
	ours, err := coldCompile(r, output, compile("--output", output))
	if err != nil {
		return err
	}
	wasm, err := coldWasmBuild(withGo, func(cache string) []string {
		return append([]string{"env", cache, "go", "build"}, packages...)
	})
	if err != nil {
		return err
	}
	staged, err := race(r, *runs, compile("--emit=gsir", "--output", ir),
		[]string{"gsopt", ir, "-async-color", "-o", ir + ".colored"})
	if err != nil {
		return err
	}
	text, err := os.Stat(ir)
	if err != nil {
		return err
	}

	rows := table{{"Command", "ms", "Peak MB"}}
	rows.add("`go build` for WebAssembly, with an empty cache|%d|%d", wasm.time.Milliseconds(), wasm.peak/1e6)
	rows.add("`goscript compile`, %.0f × as fast|%d|%d", wasm.over(ours), ours.time.Milliseconds(), ours.peak/1e6)
	rows.add("`goscript compile --emit=gsir`|%d|%d", staged[0].time.Milliseconds(), staged[0].peak/1e6)
	rows.add("`gsopt -async-color` on those %d MB|%d|%d", text.Size()/1e6, staged[1].time.Milliseconds(), staged[1].peak/1e6)
	rows.print("All library packages of " + largestModule)
	return nil
}
