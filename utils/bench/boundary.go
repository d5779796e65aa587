// Times calls from JavaScript into the library in bench/boundary.

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// measureBoundary prints the table that bench/boundary/calls.mjs makes.
func measureBoundary() error {
	b := newBuild("boundary")
	if err := runAll(b.compileCommand("js")); err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(b.source, "calls.mjs"))
	if err != nil {
		return err
	}
	entry := b.path("js", "calls.mjs")
	if err := os.WriteFile(entry, script, 0o666); err != nil {
		return err
	}
	rows, err := runner.Must("node", entry, strconv.Itoa(max(*runs, 1)), strconv.Itoa(*scale))
	if err == nil {
		fmt.Printf("## Calls from JavaScript\n\n%s\n", rows)
	}
	return err
}
