// A program in the form that the search reads: flat int32s, with the bytes that
// can come next at each instruction.

package regexp

import (
	"regexp/syntax"
	"unicode"
	"unicode/utf8"
)

// A Regexp is a compiled regular expression. All but plan is as Go has it.
type Regexp struct {
	expr, prefix                                            string
	prog                                                    *syntax.Prog
	onepass                                                 *onePassProg
	subexpNames                                             []string
	prefixBytes                                             []byte
	prefixRune                                              rune
	prefixEnd                                               uint32
	numSubexp, maxBitStateLen, mpool, matchcap, minInputLen int
	cond                                                    syntax.EmptyOp
	prefixComplete, longest                                 bool

	plan *plan // nil if the program is too long
}

// Compile parses an expression, whose matches are leftmost and first.
func Compile(expr string) (*Regexp, error) { return planned(compile(expr, syntax.Perl, false)) }

// CompilePOSIX parses an expression in egrep's syntax, whose matches are leftmost and longest.
func CompilePOSIX(expr string) (*Regexp, error) { return planned(compile(expr, syntax.POSIX, true)) }

// The cells of an instruction. Its address is that of the first.
const (
	cellOp     = iota
	cellOut    // an address
	cellArg    // for a choice, an address
	cellChoice // the number of a choice
	cellNext   // a set of symbols, in five cells. Any other fails here
	cellCount  = cellNext + 5
)

// A symbol is an ASCII byte, or one of these.
const (
	symbolWide = utf8.RuneSelf + iota
	symbolEnd
)

type plan struct {
	cells   []int32
	choices int32
}

func planned(re *Regexp, err error) (*Regexp, error) {
	if err != nil || !shouldBacktrack(re.prog) {
		return re, err
	}
	p := &plan{cells: make([]int32, len(re.prog.Inst)*cellCount)}
	for pc := range re.prog.Inst {
		p.add(p.cells[pc*cellCount:], &re.prog.Inst[pc])
	}
	for p.spreadSymbols() {
	}
	re.plan = p
	return re, nil
}

func (p *plan) add(cells []int32, inst *syntax.Inst) {
	cells[cellOp], cells[cellOut], cells[cellArg] = int32(inst.Op), int32(inst.Out)*cellCount, int32(inst.Arg)
	allow := func(low, high rune) {
		for symbol := min(low, symbolWide); symbol <= min(high, symbolWide); symbol++ {
			cells[cellNext+symbol>>5] |= 1 << (symbol & 31)
		}
	}
	switch {
	case inst.Op == syntax.InstAlt:
		cells[cellArg] *= cellCount
		cells[cellChoice] = p.choices
		p.choices++
	case inst.Op == syntax.InstMatch:
		for i := cellNext; i < cellCount; i++ {
			cells[i] = -1
		}
	case inst.Op >= syntax.InstRune:
		cells[cellOp] = int32(syntax.InstRune)
		for i := 1; i < len(inst.Rune); i += 2 {
			allow(inst.Rune[i-1], inst.Rune[i])
		}
		if r := inst.Rune; len(r) == 1 {
			allow(r[0], r[0])
			if syntax.Flags(inst.Arg)&syntax.FoldCase != 0 {
				for other := unicode.SimpleFold(r[0]); other != r[0]; other = unicode.SimpleFold(other) {
					allow(other, other)
				}
			}
		}
	}
}

// spreadSymbols gives each instruction that reads nothing the symbols of those
// after it, and reports whether any were new.
func (p *plan) spreadSymbols() (changed bool) {
	cells := p.cells
	for at := int32(len(cells)) - cellCount; at >= 0; at -= cellCount {
		op := syntax.InstOp(cells[at])
		if op == syntax.InstRune || op == syntax.InstMatch || op == syntax.InstFail {
			continue
		}
		for i := int32(cellNext); i < cellCount; i++ {
			symbols := cells[cells[at+cellOut]+i]
			if op == syntax.InstAlt {
				symbols |= cells[cells[at+cellArg]+i]
			}
			changed = changed || symbols != cells[at+i]
			cells[at+i] = symbols
		}
	}
	return changed
}
