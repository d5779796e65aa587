//go:build go1.26

// Refactor parses Go files with go/parser, measures and rewrites their functions, and formats them.
package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"hash/fnv"
	"log"
	"strconv"
	"strings"

	"bench/internal/work"
)

var replacements = map[string]string{"fetchAll": "loadAll", "tmp": "scratch", "Cnt": "Count"}

var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL,
	token.LSS: token.GEQ, token.GEQ: token.LSS,
	token.GTR: token.LEQ, token.LEQ: token.GTR,
}

// complexity is McCabe's: one more than the number of decisions.
func complexity(f *ast.FuncDecl) int {
	count := 1
	ast.Inspect(f, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt:
			count++
		case *ast.CaseClause:
			if node.List != nil {
				count++
			}
		case *ast.BinaryExpr:
			if node.Op == token.LAND || node.Op == token.LOR {
				count++
			}
		}
		return true
	})
	return count
}

// simplify turns !(a < b) into a >= b.
func simplify(condition ast.Expr) (ast.Expr, bool) {
	not, ok := condition.(*ast.UnaryExpr)
	if !ok || not.Op != token.NOT {
		return condition, false
	}
	comparison, ok := ast.Unparen(not.X).(*ast.BinaryExpr)
	if !ok {
		return condition, false
	}
	opposite, ok := opposites[comparison.Op]
	if !ok {
		return condition, false
	}
	comparison.Op = opposite
	return comparison, true
}

// A Rewriter counts its edits by kind.
type Rewriter map[string]int

func (r Rewriter) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.Ident:
		if name, ok := replacements[node.Name]; ok {
			node.Name = name
			r["renamed"]++
		}
	case *ast.IfStmt:
		if condition, ok := simplify(node.Cond); ok {
			node.Cond = condition
			r["simplified"]++
		}
	case *ast.CallExpr:
		r.wrapError(node)
	}
	return r
}

func (r Rewriter) wrapError(call *ast.CallExpr) {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || function.Sel.Name != "Errorf" || len(call.Args) < 2 {
		return
	}
	literal, ok := call.Args[0].(*ast.BasicLit)
	if !ok {
		return
	}
	text, err := strconv.Unquote(literal.Value)
	if prefix, found := strings.CutSuffix(text, "%v"); err == nil && found {
		literal.Value = strconv.Quote(prefix + "%w")
		r["wrapped"]++
	}
}

var (
	simple = []string{
		"total+=item.Cnt*(limit-1)",
		"tmp=append(tmp,Item{Name:strings.ToUpper(name),Cnt:len(tmp)})",
		"seen[name]++ // duplicates count too",
		"if err:=s.fetchAll(name,&item);err!=nil{\nreturn 0,fmt.Errorf(\"fetch %s: %v\",name,err)\n}",
		"switch item.Name{\ncase \"a\",\"b\":\ntotal--\ndefault:\ntotal=max(total,limit)\n}",
		"defer func(){s.done(total)}()",
	}
	compound = []string{"if !(total<limit)", "if item.Cnt>0&&name!=\"\"", "for i:=0;i<limit;i++", "for _,item:=range tmp"}
)

func writeBlock(b *bytes.Buffer, depth int) {
	for range 1 + work.Below(5) {
		if depth < 3 && work.Below(3) == 0 {
			b.WriteString(compound[work.Below(len(compound))] + "{\n")
			writeBlock(b, depth+1)
			b.WriteString("}\n")
		} else {
			b.WriteString(simple[work.Below(len(simple))] + "\n")
		}
	}
}

func generate() []byte {
	var b bytes.Buffer
	b.WriteString("package store\nimport (\n\"strings\"\n\"fmt\"\n)\n")
	b.WriteString("type Item struct{\nName string `json:\"name\"`\nCnt int // in stock\n}\n")
	for i := range 12 {
		fmt.Fprintf(&b, "\n// Step%d updates the totals.\nfunc(s *Store)Step%[1]d(name string,limit int)(total int,err error){\n", i)
		b.WriteString("var item Item\nvar tmp []Item\n")
		writeBlock(&b, 0)
		b.WriteString("return total,nil\n}\n")
	}
	return b.Bytes()
}

func main() {
	edits := Rewriter{}
	sum := fnv.New32a()
	worst, where := 0, token.Position{}
	for i := range work.Scaled(75) {
		files := token.NewFileSet()
		name := fmt.Sprintf("store%d.go", i)
		file, err := parser.ParseFile(files, name, generate(), parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok {
				if c := complexity(f); c > worst {
					worst, where = c, files.Position(f.Pos())
				}
			}
		}
		ast.Walk(edits, file)
		if err := format.Node(sum, files, file); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(edits)
	fmt.Printf("complexity %d at %s, %08x\n", worst, where, sum.Sum32())
}
