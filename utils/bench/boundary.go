// Times calls from JavaScript into the library in bench/boundary.

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"goscript/utils/internal/command"
)

// measureBoundary prints the table that bench/boundary/calls.mjs makes.
func measureBoundary() error {
	work, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)

	source := command.SourcePath("bench", "boundary")
	compile := append([]string{"compile", "--emit=js", "--output", work, source}, strings.Fields(*extra)...)
	if _, err := runner.Must("goscript", compile...); err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(source, "calls.mjs"))
	if err != nil {
		return err
	}
	entry := filepath.Join(work, "calls.mjs")
	if err := os.WriteFile(entry, script, 0o666); err != nil {
		return err
	}
	words := append(strings.Fields(*engine), entry, strconv.Itoa(max(*runs, 1)), strconv.Itoa(*scale))
	table, err := runner.Must(words[0], words[1:]...)
	if err == nil {
		fmt.Print(table)
	}
	return err
}
