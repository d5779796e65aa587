// The steps that tests are made of, each in a folder of its own.

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goscript/utils/internal/command"
)

type sandbox struct {
	dir string
	command.Runner
}

func newSandbox() *sandbox {
	dir, err := os.MkdirTemp("", "conformance")
	must(err)
	return &sandbox{dir, command.Runner{
		Dir:     dir,
		Env:     []string{"TMPDIR=" + dir, "GOFLAGS=", "GOWORK=off"},
		Timeout: *timeout,
		Memory:  *memory << 20,
	}}
}

func (s *sandbox) write(name, text string) {
	path := filepath.Join(s.dir, name)
	must(os.MkdirAll(filepath.Dir(path), 0o777))
	must(os.WriteFile(path, []byte(text), 0o666))
}

// writePackage makes a package as Go's tests expect one: functions may lack a
// body, as if they were in assembly, unless complete is set.
func (s *sandbox) writePackage(folder string, files map[string]string, complete bool) {
	for name, text := range files {
		s.write(filepath.Join(folder, name), text)
	}
	if !complete {
		s.write(filepath.Join(folder, "empty.s"), "")
	}
}

// goscript runs a subcommand that compiles, and returns its output.
func (s *sandbox) goscript(subcommand string, args ...string) (string, error) {
	args = slices.Concat([]string{subcommand, "--no-warnings"}, strings.Fields(*extra), args)
	output, err := s.Run("goscript", args...)
	if errors.Is(err, command.ErrTimeout) || errors.Is(err, command.ErrMemory) {
		return output, err
	}
	if err != nil {
		return output, fmt.Errorf("%s\n%w", strings.TrimSpace(output), err)
	}
	return output, nil
}

func (s *sandbox) compile(args ...string) error {
	_, err := s.goscript("compile", append([]string{"--emit=js", "--output=out"}, args...)...)
	return err
}

// expectOutput runs a program, which must succeed and print want.
func (s *sandbox) expectOutput(want string, args ...string) error {
	got, err := s.goscript("run", args...)
	if err != nil || got == want {
		return err
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	line := 0
	for line < min(len(gotLines), len(wantLines))-1 && gotLines[line] == wantLines[line] {
		line++
	}
	return fmt.Errorf("wrong output: got %q, want %q\non line %d of:\n%s",
		gotLines[line], wantLines[line], line+1, got)
}

// A place is a line of a file, which is named without its folder.
type place struct {
	file string
	line int
}

// expectErrors checks packages, which must have errors on just the marked
// lines. The marks hold Go's wording, which only explains a failure.
func (s *sandbox) expectErrors(marks map[place]string, args ...string) error {
	output, runErr := s.Run("goscript", append([]string{"check", "--diagnostics-format=json"}, args...)...)
	var diagnostics []struct {
		Severity, Message, File string
		Line                    int
	}
	if json.Unmarshal([]byte(output), &diagnostics) != nil {
		return fmt.Errorf("crash: %v\n%s", runErr, output)
	}

	var faults []string
	unmet := maps.Clone(marks)
	for _, d := range diagnostics {
		if d.Severity != "error" {
			continue
		}
		at := place{filepath.Base(d.File), d.Line}
		delete(unmet, at)
		if _, marked := marks[at]; !marked {
			faults = append(faults, fmt.Sprintf("%s:%d: surplus error: %s", at.file, at.line, d.Message))
		}
	}
	var missing []string
	for at, wording := range unmet {
		missing = append(missing, fmt.Sprintf("%s:%d: missing error: %s", at.file, at.line, wording))
	}
	slices.Sort(missing)
	if faults = append(faults, missing...); len(faults) > 0 {
		return errors.New(strings.Join(faults, "\n"))
	}
	return nil
}

func readFile(path string) string {
	data, err := os.ReadFile(path)
	must(err)
	return string(data)
}

func goFiles(folder string) []string {
	entries, _ := os.ReadDir(folder)
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && filepath.Ext(entry.Name()) == ".go" {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}
