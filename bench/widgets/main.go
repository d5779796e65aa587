//go:build go1.26

// Widgets rebuilds a task board after each click, lays it out and paints it.
package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bench/internal/work"
)

type Point struct{ X, Y int }

type Size struct{ W, H int }

type Rect struct {
	Point
	Size
}

func (r Rect) Contains(p Point) bool {
	return r.X <= p.X && p.X < r.X+r.W && r.Y <= p.Y && p.Y < r.Y+r.H
}

type Canvas interface {
	Fill(area Rect, color uint32)
	Text(at Point, text string)
}

type Widget interface {
	Layout(at Point, width int) Size
	Paint(c Canvas)
	// Click reports whether the widget took the click.
	Click(p Point) bool
}

// Base is embedded for its bounds, and ignores clicks.
type Base struct{ bounds Rect }

func (b *Base) Click(Point) bool { return false }

func (b *Base) place(at Point, size Size) Size {
	b.bounds = Rect{at, size}
	return size
}

const glyphWidth, lineHeight = 7, 16

type Label struct {
	Base
	Text  string
	lines []string
}

func (l *Label) Layout(at Point, width int) Size {
	l.lines = l.lines[:0]
	rest := l.Text
	for fits := width / glyphWidth; len(rest) > fits; {
		i := strings.LastIndexByte(rest[:fits+1], ' ')
		if i < 0 {
			break
		}
		l.lines, rest = append(l.lines, rest[:i]), rest[i+1:]
	}
	l.lines = append(l.lines, rest)
	return l.place(at, Size{width, lineHeight * len(l.lines)})
}

func (l *Label) Paint(c Canvas) {
	for i, line := range l.lines {
		c.Text(Point{l.bounds.X, l.bounds.Y + i*lineHeight}, line)
	}
}

type Box struct {
	Base
	child   Widget
	padding int
	color   uint32
	onClick func()
}

type Option func(*Box)

func Padding(n int) Option       { return func(b *Box) { b.padding = n } }
func Background(c uint32) Option { return func(b *Box) { b.color = c } }
func OnClick(f func()) Option    { return func(b *Box) { b.onClick = f } }

func NewBox(child Widget, options ...Option) *Box {
	b := &Box{child: child}
	for _, apply := range options {
		apply(b)
	}
	return b
}

func (b *Box) Layout(at Point, width int) Size {
	inner := b.child.Layout(Point{at.X + b.padding, at.Y + b.padding}, width-2*b.padding)
	return b.place(at, Size{width, inner.H + 2*b.padding})
}

func (b *Box) Paint(c Canvas) {
	c.Fill(b.bounds, b.color)
	b.child.Paint(c)
}

func (b *Box) Click(p Point) bool {
	if !b.bounds.Contains(p) {
		return false
	}
	if b.child.Click(p) {
		return true
	}
	if b.onClick != nil {
		b.onClick()
	}
	return b.onClick != nil
}

type Group []Widget

func (g Group) Paint(c Canvas) {
	for _, child := range g {
		child.Paint(c)
	}
}

func (g Group) Click(p Point) bool {
	return slices.ContainsFunc(g, func(child Widget) bool { return child.Click(p) })
}

type Row struct{ Group }

func (r Row) Layout(at Point, width int) Size {
	size := Size{W: width}
	for i, child := range r.Group {
		share := width / len(r.Group)
		size.H = max(size.H, child.Layout(Point{at.X + i*share, at.Y}, share).H)
	}
	return size
}

type Column struct {
	Group
	Gap int
}

func (c Column) Layout(at Point, width int) Size {
	size := Size{W: width}
	for _, child := range c.Group {
		size.H += child.Layout(Point{at.X, at.Y + size.H}, width).H + c.Gap
	}
	return size
}

func Button(text string, action func()) Widget {
	return NewBox(&Label{Text: text}, Padding(4), Background(0x3366cc), OnClick(action))
}

type Task struct {
	Title, Details string
	Stage, Votes   int
	Open           bool
}

var stages = []string{"Backlog", "Doing", "Review", "Done"}

func card(task *Task) Widget {
	move := func(by int) func() {
		return func() { task.Stage = (task.Stage + by + len(stages)) % len(stages) }
	}
	parts := Group{&Label{Text: task.Title}}
	if task.Open {
		parts = append(parts, &Label{Text: task.Details})
	}
	parts = append(parts, Row{Group{
		Button("Back", move(-1)),
		Button("+"+strconv.Itoa(task.Votes), func() { task.Votes++ }),
		Button("Next", move(1)),
	}})
	return NewBox(Column{parts, 2}, Padding(8), Background(0xffffff), OnClick(func() { task.Open = !task.Open }))
}

func board(tasks []*Task) Widget {
	var lanes Row
	for stage, name := range stages {
		heading := &Label{}
		cards := Group{heading}
		for _, task := range tasks {
			if task.Stage == stage {
				cards = append(cards, card(task))
			}
		}
		heading.Text = fmt.Sprintf("%s (%d)", name, len(cards)-1)
		lanes.Group = append(lanes.Group, NewBox(Column{cards, 6}, Padding(10), Background(0xeeeeee)))
	}
	return lanes
}

// A Recorder digests what would be drawn.
type Recorder struct {
	calls int
	sum   uint32
}

func (r *Recorder) note(values ...int) {
	r.calls++
	for _, v := range values {
		r.sum = r.sum*31 + uint32(v)
	}
}

func (r *Recorder) Fill(area Rect, color uint32) { r.note(area.X, area.Y, area.W, area.H, int(color)) }
func (r *Recorder) Text(at Point, text string)   { r.note(at.X, at.Y, len(text)) }

func sentence(length int) string {
	words := strings.Fields("fix the login page and update search results for mobile customers before release")
	picked := make([]string, length)
	for i := range picked {
		picked[i] = words[work.Below(len(words))]
	}
	return strings.Join(picked, " ")
}

func main() {
	var tasks []*Task
	for i := range 60 {
		tasks = append(tasks, &Task{Title: sentence(3 + work.Below(6)), Details: sentence(10 + work.Below(30)), Stage: i % len(stages)})
	}
	var screen Recorder
	taken := 0
	for range work.Scaled(2500) {
		root := board(tasks)
		size := root.Layout(Point{}, 900+work.Below(700))
		root.Paint(&screen)
		if root.Click(Point{work.Below(size.W), work.Below(size.H)}) {
			taken++
		}
	}
	fmt.Printf("%d clicks taken, %d calls, %08x\n", taken, screen.calls, screen.sum)
}
