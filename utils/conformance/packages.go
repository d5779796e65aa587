// The tests of the standard library and of well-known modules. Those count
// that pass under Go's own WebAssembly.

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"goscript/utils/internal/command"
	"goscript/utils/internal/modules"
)

// A package's tests get this many times the cap of a single test.
const packageTimeFactor = 5

var (
	systemPackage = regexp.MustCompile(`^std/(os|syscall|net)(/|$)`)
	privateFolder = regexp.MustCompile(`(^|/)(internal|vendor)(/|$)`)
)

// systemTests matches, by package, the tests that use the machine's own files,
// accounts, processes or name servers. Neither side runs them.
var systemTests = map[string]string{
	"net":      `Lookup|DNS|Resolve|Hosts|^TestReadLine$`,
	"net/http": `^TestDirJoin$`,
	"os": `^Test([FL]?[sS]tat|Read0|ReadClosed|FileRead[dD]ir(names)?|ReaddirnamesOneAtATime|FileChdir|ChdirAndGetwd|` +
		`StatStdin|DoubleCloseError|DirFS(Root|Empty)Dir)$|DevNull|Proc|Hostname|Executable|User(Cache|Config|Home)Dir`,
	"os/exec": `LookPath|Executable|AbsPath`,
	"os/user": `.`,
}

// Without fetch, either side's tests can reach only the servers that they start
// inside the program.
const withoutFetch = "NODE_OPTIONS=--import=data:text/javascript,delete(globalThis.fetch)"

// cachePath returns a path in the build folder for what is slow to make.
func cachePath(goroot string, elements ...string) string {
	version := firstLines(readFile(filepath.Join(goroot, "VERSION")), 1)
	path, err := command.BuildPath("conformance", version, filepath.Join(elements...))
	must(err)
	must(os.MkdirAll(filepath.Dir(path), 0o777))
	return path
}

// A testLog is what the events of one test program say about top-level tests.
type testLog struct {
	verdicts map[string]string // pass, fail or skip
	output   map[string]string // under "" is what belongs to no test
	last     string            // the test that was running at the end
	finished bool              // whether the program reached its end
}

func parseTestLog(events string) testLog {
	l := testLog{verdicts: map[string]string{}, output: map[string]string{}}
	for line := range strings.Lines(events) {
		var event struct{ Action, Test, Output string }
		if json.Unmarshal([]byte(line), &event) != nil {
			event.Output = line
		}
		top, _, isSubtest := strings.Cut(event.Test, "/")
		switch text := strings.TrimSpace(event.Output); {
		case event.Action == "run" || event.Action == "cont":
			l.last = top
		case top != "" && !isSubtest && slices.Contains([]string{"pass", "fail", "skip"}, event.Action):
			l.verdicts[top] = event.Action
		case top == "" && (text == "PASS" || text == "FAIL"):
			l.finished = true
		case !strings.HasPrefix(text, "=== ") && !strings.HasPrefix(text, "--- ") && len(l.output[top]) < 1<<14:
			l.output[top] += event.Output
		}
	}
	return l
}

type packageTests struct {
	goroot     string
	dir        string // where the go command can find the package
	importPath string
	cacheKey   string
}

// passingInGo returns the tests that pass under Go's WebAssembly.
func (p packageTests) passingInGo(s *sandbox) []string {
	path := cachePath(p.goroot, "passing", p.cacheKey+".txt")
	if data, err := os.ReadFile(path); err == nil {
		return strings.Fields(string(data))
	}
	wasm, err := command.WasmCommand()
	must(err)
	wasm = slices.Insert(wasm, slices.Index(wasm, "-i")+1, "TMPDIR="+s.dir, withoutFetch)
	verdicts := map[string]string{}
	// After a test that hangs or ends the program, start again without it.
	for skip := cmp.Or(systemTests[p.importPath], "^$"); ; {
		events, _ := command.Runner{Dir: p.dir, Env: modules.WasmEnv, Timeout: 15 * time.Minute}.Run("go", "test",
			"-short", "-json", "-vet=off", fmt.Sprint("-timeout=", 2**timeout), "-skip="+skip,
			"-exec='"+strings.Join(wasm, "' '")+"'", p.importPath)
		l := parseTestLog(events)
		if l.last == "" && len(verdicts) == 0 && !strings.Contains(events, "no tests to run") {
			log.Printf("%s: Go ran no tests: %.300s", p.importPath, l.output[""])
			return nil
		}
		maps.Copy(verdicts, l.verdicts)
		if l.last == "" || l.finished {
			break
		}
		log.Printf("%s: Go stopped in %s", p.importPath, l.last)
		l.verdicts[l.last] = "fail"
		skip += "|^" + strings.Join(slices.Collect(maps.Keys(l.verdicts)), "$|^") + "$"
	}
	maps.DeleteFunc(verdicts, func(_, verdict string) bool { return verdict != "pass" })
	names := slices.Sorted(maps.Keys(verdicts))
	must(os.WriteFile(path, []byte(strings.Join(names, "\n")), 0o666))
	return names
}

// results returns each test's failure, or "" for a pass, and saves them for -resume.
func (p packageTests) results(s *sandbox) (results map[string]string) {
	path := cachePath(p.goroot, "results", p.cacheKey+".json")
	if data, err := os.ReadFile(path); *resume && err == nil && json.Unmarshal(data, &results) == nil {
		return results
	}
	results = p.run(s)
	data, err := json.MarshalIndent(results, "", " ")
	must(err)
	must(os.WriteFile(path, data, 0o666))
	return results
}

// run starts the program again for the remaining tests whenever one ends it.
func (p packageTests) run(s *sandbox) map[string]string {
	results := map[string]string{}
	s.Env = append(s.Env, withoutFetch)
	limit := *timeout * packageTimeFactor
	s.Dir, s.Timeout = p.dir, limit+time.Minute
	for pending := p.passingInGo(s); len(pending) > 0; {
		events, err := s.goscript("test", "-short", "-json", fmt.Sprint("-timeout=", limit),
			"-run=^("+strings.Join(pending, "|")+")$", p.importPath)
		l := parseTestLog(events)
		before := len(pending)
		pending = slices.DeleteFunc(pending, func(name string) bool {
			switch verdict := l.verdicts[name]; {
			case verdict == "pass":
				results[name] = ""
			case verdict == "skip":
				results[name] = "skipped: " + strings.TrimSpace(l.output[name])
			case verdict == "fail" || name == l.last:
				results[name] = cmp.Or(strings.TrimSpace(l.output[name]), "failed")
			default:
				return false
			}
			return true
		})
		if len(pending) == before {
			for _, name := range pending {
				results[name] = cmp.Or(strings.TrimSpace(l.output[""]), fmt.Sprint("did not run: ", err))
			}
			break
		}
	}
	return results
}

// listPackages returns a test for each matching package that has test files.
func listPackages(goroot, kind, dir, pattern, version string) (tests []test) {
	output, err := command.Runner{Dir: dir, Env: modules.WasmEnv}.Must("go", "list", "-e", "-f",
		"{{if or .TestGoFiles .XTestGoFiles}}tested {{.ImportPath}}{{end}}", pattern)
	must(err)
	for line := range strings.Lines(output) {
		path, ok := strings.CutPrefix(strings.TrimSpace(line), "tested ")
		if ok && (kind != "std" || !privateFolder.MatchString(path)) {
			p := packageTests{goroot, dir, path, path + version}
			tests = append(tests, test{name: kind + "/" + p.cacheKey, kind: kind, runParts: p.results})
		}
	}
	return tests
}

func standardTests(goroot string) []test {
	tests := listPackages(goroot, "std", os.TempDir(), "std", "")
	for i, t := range tests {
		// These tests count on being refused when they change the system's files.
		if os.Geteuid() == 0 && systemPackage.MatchString(t.name) {
			tests[i].excluded = "unsafe to run as root"
		}
	}
	return tests
}

func moduleTests(goroot string) (tests []test) {
	for _, module := range modules.All {
		dir, err := modules.Folder(module)
		must(err)
		tests = append(tests, listPackages(goroot, "modules", dir, "./...", module[strings.Index(module, "@"):])...)
	}
	return tests
}

// moduleOf returns the listed module that holds a package, named as "path@version".
func moduleOf(name string) string {
	for _, module := range modules.All {
		path, version, _ := strings.Cut(module, "@")
		if strings.HasPrefix(name, path) && strings.HasSuffix(name, "@"+version) {
			return module
		}
	}
	return name
}
