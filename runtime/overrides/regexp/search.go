// A backtracking search that looks one symbol ahead, so most choices leave
// nothing to come back to. It makes each choice at most once at each position,
// which keeps its time linear in the text.

package regexp

import (
	"internal/goscript"
	"io"
	"regexp/syntax"
	"unicode/utf8"
)

// mostMarks bounds a search's memory. Longer texts go to Go's own machines.
const mostMarks = 1 << 24

type search struct {
	text     string
	bytes    []byte // in the place of text, unless nil
	from     int32
	end      int32
	furthest int32   // the last position with a mark
	marks    []int32 // a bit for each choice at each position since from
	pending  []int32 // pairs: an address and a position, or ^group and its old value
	groups   []int32
}

// spareSearch is nil while it is in use. The virtual machine does not pre-empt this package.
var spareSearch *search

func (re *Regexp) doExecute(r io.RuneReader, b []byte, s string, pos int, ncap int, dstCap []int) []int {
	length := len(b) + len(s)
	if r == nil && length < re.minInputLen {
		return nil
	}
	if dstCap == nil {
		dstCap = arrayNoInts[:0:0]
	}
	// Go's engines may differ in the groups of a longest match, so those go where Go sends them.
	if r == nil && re.plan != nil && length-pos < mostMarks/int(re.plan.choices+1) &&
		(!re.longest || length < re.maxBitStateLen) {
		return re.search(b, s, int32(pos), ncap, dstCap)
	}
	if re.onepass != nil {
		return re.doOnePass(r, b, s, pos, ncap, dstCap)
	}
	m := re.get()
	source, _ := m.inputs.init(r, b, s)
	m.init(ncap)
	var found []int
	if m.match(source, pos) {
		found = append(dstCap, m.matchcap...)
	}
	re.put(m)
	return found
}

func (re *Regexp) search(b []byte, text string, from int32, groups int, found []int) []int {
	s := spareSearch
	if spareSearch = nil; s == nil {
		s = &search{pending: make([]int32, 64)}
	}
	s.text, s.bytes, s.from, s.furthest, s.end = text, b, from, from-1, int32(len(b)+len(text))
	if words := int((s.end-from+1)*re.plan.choices>>5 + 1); words > len(s.marks) {
		s.marks = make([]int32, 2*words)
	}
	if groups > len(s.groups) {
		s.groups = make([]int32, groups)
	}
	for i := range groups {
		s.groups[i] = -1
	}
	if cap(found) < groups {
		found = make([]int, 0, groups)
	}
	if found = found[:groups]; !s.scan(re, found) {
		found = nil
	}
	for i := range ((s.furthest-from+1)*re.plan.choices + 31) >> 5 {
		s.marks[i] = 0
	}
	s.text, s.bytes = "", nil
	spareSearch = s
	return found
}

func (s *search) symbolAt(pos int32) int32 {
	switch {
	case pos >= s.end:
		return symbolEnd
	case s.bytes != nil:
		return min(int32(s.bytes[pos]), symbolWide)
	}
	return min(int32(s.text[pos]), symbolWide)
}

func (s *search) runeAt(pos int32) (rune, int) {
	if s.bytes != nil {
		return utf8.DecodeRune(s.bytes[pos:])
	}
	return utf8.DecodeRuneInString(s.text[pos:])
}

// scan tries each start in turn.
func (s *search) scan(re *Regexp, found []int) bool {
	cells, start := re.plan.cells, int32(re.prog.Start)*cellCount
	if re.cond&syntax.EmptyBeginText != 0 {
		return s.from == 0 && s.matchAt(re, 0, found)
	}
	for pos := s.from; pos <= s.end; {
		if re.prefix != "" {
			if pos = s.findPrefix(re, pos); pos < 0 {
				break
			}
		}
		symbol := s.symbolAt(pos)
		if cells[start+cellNext+symbol>>5]>>(symbol&31)&1 != 0 && s.matchAt(re, pos, found) {
			return true
		}
		width := 1
		if symbol == symbolWide {
			_, width = s.runeAt(pos)
		}
		pos += int32(width)
	}
	return false
}

func (s *search) findPrefix(re *Regexp, pos int32) int32 {
	if s.bytes == nil {
		return int32(goscript.IndexFrom(s.text, re.prefix, int(pos)))
	}
	if skipped := (&inputBytes{s.bytes}).index(re, int(pos)); skipped >= 0 {
		return pos + int32(skipped)
	}
	return -1
}

// holds reports whether the conditions hold between pos and the byte before it.
func (s *search) holds(conditions syntax.EmptyOp, pos, symbol int32) bool {
	before := endOfText
	if pos > 0 {
		before = s.symbolAt(pos - 1)
	}
	if symbol == symbolEnd {
		symbol = endOfText
	}
	return conditions&^syntax.EmptyOpContext(before, symbol) == 0
}

func (s *search) push(top, what, value int32) int32 {
	if int(top) == len(s.pending) {
		s.pending = append(s.pending, s.pending...)
	}
	s.pending[top], s.pending[top+1] = what, value
	return top + 2
}

// matchAt fills found if a match starts at start.
func (s *search) matchAt(re *Regexp, start int32, found []int) bool {
	cells, choices := re.plan.cells, re.plan.choices
	at, pos, symbol := int32(re.prog.Start)*cellCount, start, s.symbolAt(start)
	top, bestEnd := int32(0), int32(-1)
	for {
		word, bit := cellNext+symbol>>5, int32(1)<<(symbol&31)
		switch syntax.InstOp(cells[at]) {
		case syntax.InstRune:
			if cells[at+word]&bit == 0 {
				break
			}
			if symbol != symbolWide {
				pos++
			} else if r, width := s.runeAt(pos); re.prog.Inst[at/cellCount].MatchRune(r) {
				pos += int32(width)
			} else {
				break
			}
			at, symbol = cells[at+cellOut], s.symbolAt(pos)
			continue
		case syntax.InstAlt:
			mark := (pos-s.from)*choices + cells[at+cellChoice]
			if s.marks[mark>>5]>>(mark&31)&1 != 0 {
				break
			}
			s.marks[mark>>5] |= 1 << (mark & 31)
			s.furthest = max(s.furthest, pos)
			first, second := cells[at+cellOut], cells[at+cellArg]
			if at = first; cells[first+word]&bit == 0 {
				at = second
			} else if cells[second+word]&bit != 0 {
				top = s.push(top, second, pos)
			}
			continue
		case syntax.InstCapture:
			if group := cells[at+cellArg]; int(group) < len(found) {
				top = s.push(top, ^group, s.groups[group])
				s.groups[group] = pos
			}
			at = cells[at+cellOut]
			continue
		case syntax.InstEmptyWidth:
			if !s.holds(syntax.EmptyOp(cells[at+cellArg]), pos, symbol) {
				break
			}
			fallthrough
		case syntax.InstNop:
			at = cells[at+cellOut]
			continue
		case syntax.InstMatch:
			if len(found) == 0 {
				return true
			}
			if pos > bestEnd {
				bestEnd = pos
				found[0], found[1] = int(start), int(pos)
				for i := 2; i < len(found); i++ {
					found[i] = int(s.groups[i])
				}
			}
			if !re.longest || pos == s.end {
				return true
			}
		}
		// This way has failed. Undo its groups, back to the last choice.
		for at = -1; at < 0; {
			if top == 0 {
				return bestEnd >= 0
			}
			top -= 2
			if at, pos = s.pending[top], s.pending[top+1]; at < 0 {
				s.groups[^at] = pos
			}
		}
		symbol = s.symbolAt(pos)
	}
}
