// The type checker's suite in $GOROOT/src/internal/types/testdata.

package main

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	checkerMark  = regexp.MustCompile(`^/[/*] *ERRORx? +(.*?)\s*(\*/)?$`)
	languageFlag = regexp.MustCompile(`\A// .*(-lang=\S+)`)
)

// findCheckerMarks records the line of the token before each marking comment.
func findCheckerMarks(marks map[place]string, name, source string) {
	file := token.NewFileSet().AddFile(name, -1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(source), nil, scanner.ScanComments)
	for line := 0; ; {
		switch pos, kind, text := tokens.Scan(); {
		case kind == token.EOF:
			return
		case kind == token.COMMENT:
			if match := checkerMark.FindStringSubmatch(text); match != nil {
				marks[place{name, line}] = match[1]
			}
		case text != "\n":
			line = file.Line(pos)
		}
	}
}

// expandAsserts rewrites the suite's own builtin, assert(X), as a constant that
// has a duplicate map key if X is false. Every line stays where it is.
func expandAsserts(source string) string {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, 0)
	type edit struct {
		from, to token.Pos
		text     string
	}
	var edits []edit
	ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) != 1 {
			return true
		}
		if name, ok := call.Fun.(*ast.Ident); ok && name.Name == "assert" && name.Obj == nil {
			open := "(len([1]map[bool]int{{1 < 0: 0, bool"
			if _, ok := parents[len(parents)-1].(*ast.ExprStmt); ok {
				open = "_ = " + open
			}
			edits = append(edits, edit{name.Pos(), name.End(), open}, edit{call.End(), call.End(), ": 0}}) == 1)"})
		}
		return true
	})
	slices.SortFunc(edits, func(a, b edit) int { return int(b.from - a.from) })
	for _, e := range edits {
		source = source[:e.from-file.FileStart] + e.text + source[e.to-file.FileStart:]
	}
	return source
}

func checkerTest(name string, paths []string) test {
	t := test{name: name, kind: "types"}
	files, marks := map[string]string{}, map[place]string{}
	// Unlike Go's compiler, this suite type-checks files with syntax errors.
	args := []string{"--keep-going", "./p"}
	for _, path := range paths {
		source := readFile(path)
		files[filepath.Base(path)] = source
		if match := languageFlag.FindStringSubmatch(source); match != nil {
			args = append(args, match[1])
		}
		if cgoImport.MatchString(source) {
			t.excluded = "cgo"
		}
	}
	t.run = func(s *sandbox) error {
		for name, source := range files {
			findCheckerMarks(marks, name, source)
			files[name] = expandAsserts(source)
		}
		s.writePackage("p", withMain(files), false)
		return s.expectErrors(marks, args...)
	}
	return t
}

func checkerTests(goroot string) (tests []test) {
	root := filepath.Join(goroot, "src", "internal", "types", "testdata")
	entries, err := filepath.Glob(filepath.Join(root, "*", "*"))
	must(err)
	for _, path := range entries {
		paths := goFiles(path)
		if strings.HasSuffix(path, ".go") {
			paths = []string{path}
		}
		if len(paths) > 0 {
			tests = append(tests, checkerTest("types"+strings.TrimPrefix(path, root), paths))
		}
	}
	return tests
}
