//go:build go1.26

// Diff compares revisions of a file by Myers's method, and applies the patches.
package main

import (
	"bytes"
	"fmt"
	"log"
	"slices"
	"strings"

	"bench/internal/work"
)

type Op byte

const (
	Keep   Op = ' '
	Delete Op = '-'
	Insert Op = '+'
)

type Edit struct {
	Op   Op
	Line string
}

func Diff(a, b []string) []Edit {
	middle := len(a) + len(b) + 1
	furthest := make([]int, 2*middle+1)
	var trace [][]int
	for d := 0; ; d++ {
		trace = append(trace, slices.Clone(furthest[middle-d:middle+d+1]))
		for k := -d; k <= d; k += 2 {
			x := furthest[middle+k-1] + 1
			if k == -d || k != d && furthest[middle+k-1] < furthest[middle+k+1] {
				x = furthest[middle+k+1]
			}
			y := x - k
			for x < len(a) && y < len(b) && a[x] == b[y] {
				x, y = x+1, y+1
			}
			furthest[middle+k] = x
			if x >= len(a) && y >= len(b) {
				return backtrack(a, b, trace)
			}
		}
	}
}

func backtrack(a, b []string, trace [][]int) (edits []Edit) {
	x, y := len(a), len(b)
	for d, furthest := range slices.Backward(trace) {
		k, fromX, fromY := x-y, 0, 0
		if d > 0 {
			from := k - 1
			if k == -d || k != d && furthest[d+k-1] < furthest[d+k+1] {
				from = k + 1
			}
			fromX = furthest[d+from]
			fromY = fromX - from
		}
		for ; x > fromX && y > fromY; x, y = x-1, y-1 {
			edits = append(edits, Edit{Keep, a[x-1]})
		}
		if x > fromX {
			edits = append(edits, Edit{Delete, a[fromX]})
		} else if y > fromY {
			edits = append(edits, Edit{Insert, b[fromY]})
		}
		x, y = fromX, fromY
	}
	slices.Reverse(edits)
	return edits
}

func Format(edits []Edit) string {
	var out bytes.Buffer
	for _, edit := range edits {
		out.WriteByte(byte(edit.Op))
		out.WriteString(edit.Line)
		out.WriteByte('\n')
	}
	return out.String()
}

func Apply(patch string) (lines []string) {
	for line := range strings.Lines(patch) {
		if Op(line[0]) != Delete {
			lines = append(lines, strings.TrimSuffix(line[1:], "\n"))
		}
	}
	return lines
}

func randomLine() string {
	if work.Below(4) == 0 {
		return "}"
	}
	return fmt.Sprintf("%svalue%d := compute(%d)", strings.Repeat("\t", work.Below(3)), work.Below(40), work.Below(100))
}

func main() {
	file := make([]string, 2000)
	for i := range file {
		file[i] = randomLine()
	}
	size := 0
	for range work.Scaled(130) {
		var revised []string
		for _, line := range file {
			switch work.Below(15) {
			case 0:
			case 1:
				revised = append(revised, randomLine(), line)
			default:
				revised = append(revised, line)
			}
		}
		patch := Format(Diff(file, revised))
		if file = Apply(patch); !slices.Equal(file, revised) {
			log.Fatal("the patch does not apply")
		}
		size += len(patch)
	}
	fmt.Println(len(file), size)
}
