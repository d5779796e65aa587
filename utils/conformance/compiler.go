// The suite in $GOROOT/test. The first comment of each file says what to do.

package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var compilerFolders = []string{
	".", "abi", "arenas", "chan", "codegen", "dwarf", "fixedbugs", "interface",
	"internal/runtime/sys", "ken", "simd", "syntax", "typeparam", "typeparam/mdempsky",
}

var (
	optimiserFlag  = regexp.MustCompile(`^-(m|m=.*|live|\+|race|wb.*|d=.*)$`)
	harmlessFlag   = regexp.MustCompile(`^-d=(panic|ssa/check.*)$`)
	execImport     = regexp.MustCompile(`(?m)^\s*(import\s+)?"os/exec"`)
	cgoImport      = regexp.MustCompile(`(?m)^\s*(import\s+)?(_ )?"(C|runtime/cgo)"`)
	relativeImport = regexp.MustCompile(`(?m)^(\s*(?:import\s+)?(?:\(\s*)?(?:[\pL_.][\pL\d_]*\s+)?")\./`)
	packageClause  = regexp.MustCompile(`(?m)^package\s+([\pL_][\pL\d_]*)`)
	mainFunction   = regexp.MustCompile(`\bfunc\s+main\b`)
	errorMark      = regexp.MustCompile(`// (?:GC_)?ERROR (.*)`)
	headerWord     = regexp.MustCompile(`(?:[^\s'"]|'[^']*'|"[^"]*")+`)
)

// A recipe is a test file and its header.
type recipe struct {
	path   string
	source string
	action string
	flags  []string // for gc
	args   []string // more files, and then the program's arguments
}

func parseRecipe(path, source string) recipe {
	r := recipe{path: path, source: source}
	var words []string
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(strings.TrimPrefix(line, "//"))
		if line != "" && !strings.HasPrefix(line, "go:build") && !strings.HasPrefix(line, "+build") {
			words = headerWord.FindAllString(line, -1)
			break
		}
	}
	if len(words) == 0 {
		return r
	}
	r.action, words = words[0], words[1:]
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		word := words[0]
		words = words[1:]
		takesValue := []string{"-t", "-goexperiment", "-godebug", "-gomodversion", "-gcflags", "-ldflags"}
		if slices.Contains(takesValue, word) && len(words) > 0 {
			word += "=" + strings.Trim(words[0], `"'`)
			words = words[1:]
		}
		r.flags = append(r.flags, word)
	}
	r.args = words
	return r
}

func (r recipe) has(flag string) bool { return slices.Contains(r.flags, flag) }
func (r recipe) folder() string       { return strings.TrimSuffix(r.path, ".go") + ".dir" }

// goscriptFlags returns the flags that mean something to goscript too.
func (r recipe) goscriptFlags() []string {
	return slices.DeleteFunc(slices.Clone(r.flags), func(flag string) bool {
		return !strings.HasPrefix(flag, "-lang=") && !strings.HasPrefix(flag, "-tags=")
	})
}

func (r recipe) expectedOutput() string {
	data, _ := os.ReadFile(strings.TrimSuffix(r.path, ".go") + ".out")
	return string(data)
}

// command returns the arguments of goscript run for a program in place.
func (r recipe) command() []string {
	args := append(r.goscriptFlags(), r.path)
	for _, arg := range r.args {
		if strings.HasSuffix(arg, ".go") {
			arg = filepath.Join(filepath.Dir(r.path), arg)
		}
		args = append(args, arg)
	}
	return args
}

func (r recipe) exclusion() string {
	target := build.Default
	target.GOOS, target.GOARCH, target.CgoEnabled = "js", "wasm", false
	target.ToolTags = slices.DeleteFunc(slices.Clone(target.ToolTags), func(tag string) bool {
		return !strings.HasPrefix(tag, "goexperiment.") || strings.Contains(tag, "regabi")
	})
	// A malformed build line is what some tests are about.
	if match, err := target.MatchFile(filepath.Split(r.path)); err == nil && !match {
		return "build constraints"
	}
	if r.action == "asmcheck" || strings.HasPrefix(r.action, "errorcheck") &&
		slices.ContainsFunc(r.flags, func(flag string) bool {
			return optimiserFlag.MatchString(flag) && !harmlessFlag.MatchString(flag)
		}) {
		return "optimiser flags"
	}
	files, hasAssembly := []string{r.source}, false
	filepath.WalkDir(r.folder(), func(path string, _ fs.DirEntry, _ error) error {
		hasAssembly = hasAssembly || filepath.Ext(path) == ".s"
		if filepath.Ext(path) == ".go" {
			files = append(files, readFile(path))
		}
		return nil
	})
	sources := strings.Join(files, "")
	switch {
	case hasAssembly || strings.HasPrefix(r.action, "compile") && usesOutsideFunction(files):
		return "assembly"
	case cgoImport.MatchString(sources):
		return "cgo"
	case execImport.MatchString(sources):
		return "os/exec"
	}
	return ""
}

// usesOutsideFunction reports whether the files declare a function without a
// body, and name it again. Only assembly could make a program of them; gc's
// tests get by because they are never linked.
func usesOutsideFunction(files []string) bool {
	var outside []string
	mentions := map[string]int{}
	for _, source := range files {
		file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
		if err != nil {
			return false
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.Ident:
				mentions[node.Name]++
			case *ast.FuncDecl:
				if node.Body == nil {
					outside = append(outside, node.Name.Name)
				}
			}
		}
	}
	return slices.ContainsFunc(outside, func(name string) bool { return mentions[name] > 1 })
}

func findMarks(marks map[place]string, name, source string) map[place]string {
	for i, line := range strings.Split(source, "\n") {
		// Four slashes switch a mark off.
		if match := errorMark.FindStringSubmatch(line); match != nil && !strings.Contains(line, "////") {
			marks[place{name, i + 1}] = match[1]
		}
	}
	return marks
}

// withMain adds the function that only gc's linker would miss.
func withMain(files map[string]string) map[string]string {
	isProgram := false
	for _, source := range files {
		if mainFunction.MatchString(source) {
			return files
		}
		isProgram = isProgram || packageName(source) == "main"
	}
	if isProgram {
		files["zmain.go"] = "package main\n\nfunc main() {}\n"
	}
	return files
}

func packageName(source string) string {
	if match := packageClause.FindStringSubmatch(source); match != nil {
		return match[1]
	}
	return ""
}

// writeFile makes a package of one source, and returns the arguments that name it.
func (r recipe) writeFile(s *sandbox, source string) []string {
	s.writePackage("p", withMain(map[string]string{filepath.Base(r.path): source}), r.has("-complete"))
	return append(r.goscriptFlags(), "./p")
}

func (r recipe) checkFile(s *sandbox, source string) error {
	marks := findMarks(map[place]string{}, filepath.Base(r.path), source)
	return s.expectErrors(marks, r.writeFile(s, source)...)
}

// writeModule lays the test's folder out as a module, and returns its packages
// in order. The files of a package follow one another, and the first names it.
func (r recipe) writeModule(s *sandbox) (folders []string) {
	s.write("go.mod", "module test\n\ngo 1.26\n")
	packages := map[string]map[string]string{}
	folderOf := map[string]string{}
	for _, path := range goFiles(r.folder()) {
		source := relativeImport.ReplaceAllString(readFile(path), "${1}test/")
		name := packageName(source)
		if folderOf[name] == "" || r.has("-s") {
			folderOf[name] = "./" + strings.TrimSuffix(filepath.Base(path), ".go")
			folders = append(folders, folderOf[name])
			packages[folderOf[name]] = map[string]string{}
		}
		// Go's harness runs the compiler itself, to which no file is a test.
		packages[folderOf[name]][strings.Replace(filepath.Base(path), "_test.go", "test.go", 1)] = source
	}
	for folder, files := range packages {
		s.writePackage(folder, withMain(files), false)
	}
	return folders
}

func (r recipe) run(s *sandbox) error {
	switch r.action {
	case "run", "buildrun":
		return s.expectOutput(r.expectedOutput(), r.command()...)
	case "compile", "build":
		return s.compile(r.writeFile(s, r.source)...)
	case "errorcheck", "errorcheckwithauto":
		return r.checkFile(s, r.source)

	case "runoutput", "errorcheckoutput":
		generated, err := s.goscript("run", r.command()...)
		if err != nil {
			return err
		}
		if r.action == "errorcheckoutput" {
			return r.checkFile(s, generated)
		}
		s.write("generated.go", generated)
		return s.expectOutput(r.expectedOutput(), "generated.go")

	case "rundir", "buildrundir", "errorcheckandrundir":
		folders := r.writeModule(s)
		return s.expectOutput(r.expectedOutput(), folders[len(folders)-1])
	case "compiledir", "builddir":
		for _, folder := range r.writeModule(s) {
			if err := s.compile(folder); err != nil {
				return err
			}
		}
		return nil
	case "errorcheckdir":
		marks := map[place]string{}
		for _, path := range goFiles(r.folder()) {
			findMarks(marks, filepath.Base(path), readFile(path))
		}
		return s.expectErrors(marks, append(r.goscriptFlags(), r.writeModule(s)...)...)

	case "runindir":
		version := "1.14"
		for _, flag := range r.flags {
			if value, ok := strings.CutPrefix(flag, "-gomodversion="); ok {
				version = value
			}
		}
		must(os.CopyFS(s.dir, os.DirFS(r.folder())))
		s.write("go.mod", fmt.Sprintf("module %s\n\ngo %s\n", filepath.Base(r.folder()), version))
		return s.expectOutput(r.expectedOutput(), ".")
	}
	return fmt.Errorf("unknown action %q", r.action)
}

func (r recipe) kind() string {
	switch {
	case strings.Contains(r.action, "run"):
		return "run"
	case strings.HasPrefix(r.action, "errorcheck"):
		return "errorcheck"
	}
	return "compile"
}

func compilerTests(goroot string) (tests []test) {
	for _, folder := range compilerFolders {
		for _, path := range goFiles(filepath.Join(goroot, "test", folder)) {
			// A file that says "skip" is a part of another test.
			if r := parseRecipe(path, readFile(path)); r.action != "skip" {
				name := filepath.Join(folder, filepath.Base(path))
				tests = append(tests, test{name: name, kind: r.kind(), excluded: r.exclusion(), run: r.run})
			}
		}
	}
	return tests
}
