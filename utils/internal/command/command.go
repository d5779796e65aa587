// Package command runs programs under caps on time, memory and output.
package command

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

const maxOutput = 64 << 20

// ErrTimeout and ErrMemory report that a cap ended the program.
var (
	ErrTimeout = errors.New("over the time cap")
	ErrMemory  = errors.New("over the memory cap")
)

// A Runner holds the settings for running programs. Zero means no cap.
type Runner struct {
	Dir     string
	Env     []string // added to this process's environment
	Timeout time.Duration
	Memory  int64  // resident bytes of the program and its children
	Usage   *Usage // if not nil, receives what the program used
}

// A Usage holds what a program and its children used.
type Usage struct {
	Wall, Processor time.Duration
	PeakBytes       int64 // resident, in the largest process
}

func usageOf(state *os.ProcessState, wall time.Duration) Usage {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return Usage{wall, state.UserTime() + state.SystemTime(), peak}
}

// cappedBuffer drops what is written after maxOutput bytes.
type cappedBuffer struct{ data []byte }

func (b *cappedBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p[:min(len(p), maxOutput-len(b.data))]...)
	return len(p), nil
}

// groups holds the running process groups, which a terminal's signal misses.
var groups sync.Map

var relayInterrupts = sync.OnceFunc(func() {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		<-interrupts
		for group := range groups.Range {
			syscall.Kill(-group.(int), syscall.SIGTERM)
		}
		os.Exit(130)
	}()
})

// Run returns what the program wrote to both of its streams.
func (r Runner) Run(name string, args ...string) (string, error) {
	relayInterrupts()
	var output cappedBuffer
	cmd := exec.Command(name, args...)
	cmd.Dir = r.Dir
	cmd.Env = append(cmd.Environ(), r.Env...)
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return "", err
	}
	err := r.supervise(cmd)
	if r.Usage != nil && cmd.ProcessState != nil {
		*r.Usage = usageOf(cmd.ProcessState, time.Since(start))
	}
	return string(output.data), err
}

// Must is like Run, but its error includes the command and its output.
func (r Runner) Must(name string, args ...string) (string, error) {
	output, err := r.Run(name, args...)
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, output)
	}
	return output, err
}

func (r Runner) supervise(cmd *exec.Cmd) error {
	group, start := cmd.Process.Pid, time.Now()
	groups.Store(group, nil)
	defer groups.Delete(group)
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	ticker := time.NewTicker(500 * time.Millisecond)
	defer ticker.Stop()

	var exceeded error
	for {
		select {
		case err := <-done:
			if exceeded != nil {
				return exceeded
			}
			return err
		case <-ticker.C:
		}
		switch {
		case exceeded != nil:
			syscall.Kill(-group, syscall.SIGKILL)
			continue
		case r.Timeout > 0 && time.Since(start) > r.Timeout:
			exceeded = ErrTimeout
		case r.Memory > 0 && residentBytes(group) > r.Memory:
			exceeded = ErrMemory
		default:
			continue
		}
		// Ask first, so that the program can remove its temporary files.
		syscall.Kill(-group, syscall.SIGTERM)
	}
}

// residentBytes sums a process group's memory. It is 0 where there is no /proc.
func residentBytes(group int) (total int64) {
	const groupField, pagesField = 2, 21 // counted from after the name
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path)
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) > pagesField && fields[groupField] == strconv.Itoa(group) {
			pages, _ := strconv.ParseInt(fields[pagesField], 10, 64)
			total += pages * int64(os.Getpagesize())
		}
	}
	return total
}

// GoRoot returns the root of the Go on PATH.
func GoRoot() (string, error) {
	output, err := Runner{}.Must("go", "env", "GOROOT")
	return strings.TrimSpace(output), err
}

// SourcePath returns a path within the GoScript checkout.
func SourcePath(elements ...string) string {
	return filepath.Join(os.Getenv("GOSCRIPT_SOURCE_DIR"), filepath.Join(elements...))
}

// BuildPath returns an absolute path within the build folder.
func BuildPath(elements ...string) (string, error) {
	build := cmp.Or(os.Getenv("GOSCRIPT_BUILD_DIR"), SourcePath("build"))
	return filepath.Abs(filepath.Join(build, filepath.Join(elements...)))
}

// WasmCommand returns the words that run a js/wasm program named after them.
func WasmCommand() ([]string, error) {
	goroot, err := GoRoot()
	if err != nil {
		return nil, err
	}
	node, err := exec.LookPath("node")
	// Go's loader has room for only a small environment.
	return []string{"env", "-i", node, "--stack-size=8192",
		filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js")}, err
}
