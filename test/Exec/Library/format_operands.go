// Constant formats whose operands have methods, and every way to show an integer.
package main

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"reflect"
	"time"
)

type level int

func (l level) String() string { return [...]string{"low", "höch"}[l] }

type node struct{ name string }

func (n *node) String() string { return n.name }

type fancy struct{}

func (fancy) Error() string                 { return "not shown" }
func (fancy) Format(s fmt.State, verb rune) { w, _ := s.Width(); fmt.Fprintf(s, "<%c %d>", verb, w) }

type both struct{}

func (both) Error() string  { return "error" }
func (both) String() string { return "string" }

type broken struct{}

func (broken) Error() string { panic(level(1)) }

type meddler struct {
	n    *int
	text []byte
}

func (m meddler) String() string { *m.n++; m.text[0]++; return "meddled" }

type label string

func (l label) String() string { return "[" + string(l) + "]" }

type plain struct{ A, b int }

func operands() {
	var nothing *node
	var none fmt.Stringer
	fmt.Printf("%v|%6s|%-6v|%d|%q|%.2s\n", level(0), level(1), level(1), 7, "q", level(0))
	fmt.Printf("%8v|%8s|%v|%s|%8v\n", nothing, level(2), none, none, &node{"n"})
	fmt.Printf("%5v|%s|%v|%9s\n", fancy{}, both{}, reflect.ValueOf(3), broken{})
	fmt.Printf("%d %v %s\n", 1, plain{1, 2}, "x")
	fmt.Printf("%d %T %s\n", 1, level(0), "x")
	fmt.Printf("%d %d %s\n", level(1), 2, time.Second)
	fmt.Printf("%s|%q|%4s|%s\n", []byte("é"), []byte("a\n"), []byte("é"), []byte(nil))
	fmt.Println("line", level(0), io.EOF, nil, 2)
	fmt.Print(label("a"), level(0), level(1), 2, "\n")

	n, text := 1, []byte("a")
	fmt.Fprintf(os.Stdout, "%d %s %v %d %s\n", n, text, meddler{&n, text}, n, text)
}

func wrapping() {
	for _, cause := range []error{io.EOF, nil, fancy{}, broken{}} {
		err := fmt.Errorf("step %d: %w!", 2, cause)
		fmt.Printf("%T %v %v\n", err, err, errors.Unwrap(err) == cause)
		fmt.Println(fmt.Errorf("%w and %w", cause, io.EOF), fmt.Errorf("%v", cause), fmt.Sprintf("%w", cause))
	}
}

func integers() {
	values := []any{0, 1, -1, int8(-128), uint8(8), 255, math.MinInt64, uint64(math.MaxUint64), int64(1) << 40}
	for _, verb := range "dboOxXv" {
		sum := crc32.NewIEEE()
		for flags := range 32 {
			format := "%"
			for i, flag := range "+-# 0" {
				if flags>>i&1 != 0 {
					format += string(flag)
				}
			}
			for _, size := range []string{"", "1", "7", "200", ".0", "3.0", ".4", "9.4", ".150"} {
				for _, v := range values {
					fmt.Fprintf(sum, format+size+string(verb)+"|", v)
				}
			}
		}
		fmt.Println(string(verb), sum.Sum32())
	}
}

func main() {
	operands()
	wrapping()
	integers()
}
