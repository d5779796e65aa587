//go:build go1.26

// Editor applies keystrokes to a rope, with undo, and redraws the lines around the cursor.
package main

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"bench/internal/work"
)

const leafSize = 128

// A Rope is immutable text. Either it is a leaf, or it has two children.
type Rope struct {
	left, right           *Rope
	text                  string
	size, newlines, depth int
}

func New(text string) *Rope {
	if len(text) <= leafSize {
		return &Rope{text: text, size: len(text), newlines: strings.Count(text, "\n")}
	}
	return branch(New(text[:len(text)/2]), New(text[len(text)/2:]))
}

func branch(a, b *Rope) *Rope {
	return &Rope{left: a, right: b, size: a.size + b.size, newlines: a.newlines + b.newlines, depth: 1 + max(a.depth, b.depth)}
}

// Concat rotates along the deeper side, which keeps the rope shallow.
func Concat(a, b *Rope) *Rope {
	switch {
	case a.size == 0:
		return b
	case b.size == 0:
		return a
	case a.depth == 0 && b.depth == 0:
		return New(a.text + b.text)
	case a.depth > b.depth+1:
		right := Concat(a.right, b)
		if right.depth > a.left.depth+1 {
			return branch(branch(a.left, right.left), right.right)
		}
		return branch(a.left, right)
	case b.depth > a.depth+1:
		left := Concat(a, b.left)
		if left.depth > b.right.depth+1 {
			return branch(left.left, branch(left.right, b.right))
		}
		return branch(left, b.right)
	}
	return branch(a, b)
}

func (r *Rope) Slice(from, to int) *Rope {
	switch {
	case from == 0 && to == r.size:
		return r
	case r.depth == 0:
		return New(r.text[from:to])
	case to <= r.left.size:
		return r.left.Slice(from, to)
	case from >= r.left.size:
		return r.right.Slice(from-r.left.size, to-r.left.size)
	}
	return Concat(r.left.Slice(from, r.left.size), r.right.Slice(0, to-r.left.size))
}

func (r *Rope) LineStart(line int) int {
	if r.depth > 0 {
		if line <= r.left.newlines {
			return r.left.LineStart(line)
		}
		return r.left.size + r.right.LineStart(line-r.left.newlines)
	}
	offset := 0
	for range line {
		offset += strings.IndexByte(r.text[offset:], '\n') + 1
	}
	return offset
}

func (r *Rope) Append(out []byte) []byte {
	if r.depth == 0 {
		return append(out, r.text...)
	}
	return r.right.Append(r.left.Append(out))
}

func (r *Rope) Lines(from, to int) []byte {
	return r.Slice(r.LineStart(from), r.LineStart(min(to, r.newlines))).Append(nil)
}

type Stack[T any] []T

func (s *Stack[T]) Push(item T) { *s = append(*s, item) }

func (s *Stack[T]) Pop() (item T, ok bool) {
	if len(*s) == 0 {
		return item, false
	}
	item, *s = (*s)[len(*s)-1], (*s)[:len(*s)-1]
	return item, true
}

type State struct {
	Text         *Rope
	Line, Offset int
}

type Editor struct {
	State
	history Stack[State]
}

type (
	Event     any
	Click     struct{ Line, Column int }
	Insert    string
	Backspace struct{}
	Undo      struct{}
)

func (e *Editor) replace(from int, text string) {
	e.history.Push(e.State)
	e.Text = Concat(Concat(e.Text.Slice(0, from), New(text)), e.Text.Slice(e.Offset, e.Text.size))
	e.Offset = from + len(text)
	e.Line += strings.Count(text, "\n")
}

func (e *Editor) beforeCursor() []byte {
	return e.Text.Slice(e.Text.LineStart(e.Line), e.Offset).Append(nil)
}

func (e *Editor) Handle(event Event) {
	switch event := event.(type) {
	case Click:
		line := []rune(string(e.Text.Lines(event.Line, event.Line+1)))
		e.Line = event.Line
		e.Offset = e.Text.LineStart(e.Line) + len(string(line[:min(event.Column, len(line)-1)]))
	case Insert:
		e.replace(e.Offset, string(event))
	case Backspace:
		if _, width := utf8.DecodeLastRune(e.beforeCursor()); width > 0 {
			e.replace(e.Offset-width, "")
		}
	case Undo:
		if state, ok := e.history.Pop(); ok {
			e.State = state
		}
	}
}

// Draw ends with the cursor's column in UTF-16 units, as browsers count it.
func (e *Editor) Draw(screen io.Writer) {
	number := max(0, e.Line-10)
	for line := range bytes.Lines(e.Text.Lines(number, number+20)) {
		number++
		fmt.Fprintf(screen, "%4d %s", number, bytes.ReplaceAll(line, []byte("\t"), []byte("    ")))
	}
	fmt.Fprintln(screen, len(utf16.Encode(bytes.Runes(e.beforeCursor()))))
}

func main() {
	const source = "func greet(name string) {\n\t// Grüße, 世界 🙂\n\tfmt.Println(\"hello\", name)\n}\n\n"
	keys := []rune(source)
	screen := fnv.New32a()
	lines := 0
	for range work.Scaled(25) {
		editor := Editor{State: State{Text: New(strings.Repeat(source, 300))}}
		for i := range 4000 {
			var event Event
			switch n := work.Below(20); {
			case n < 2:
				event = Click{work.Below(editor.Text.newlines), work.Below(30)}
			case n < 5:
				event = Backspace{}
			case n < 6:
				event = Undo{}
			default:
				event = Insert(keys[work.Below(len(keys))])
			}
			editor.Handle(event)
			if i%16 == 0 {
				editor.Draw(screen)
			}
		}
		screen.Write(editor.Text.Append(nil))
		lines += editor.Text.newlines
	}
	fmt.Printf("%d %08x\n", lines, screen.Sum32())
}
