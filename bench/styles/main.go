//go:build go1.26

// Styles parses CSS with nested rules and variables, and writes it flat and minified.
package main

import (
	"fmt"
	"hash/adler32"
	"log"
	"slices"
	"strconv"
	"strings"

	"bench/internal/work"
)

type Kind int

const (
	EOF Kind = iota
	Word
	Number
	Variable
	Hash
	String
	Punctuation
)

type Token struct {
	Kind   Kind
	Text   string
	Line   int
	Spaced bool // a space before it matters in selectors and between values
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isName(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c == '-' || c == '_' || c >= 0x80
}

func tokenize(source string) ([]Token, error) {
	var tokens []Token
	line, spaced := 1, false
	for i := 0; i < len(source); {
		start, c, kind := i, source[i], Punctuation
		i++
		switch {
		case c == ' ' || c == '\t' || c == '\n':
			if c == '\n' {
				line++
			}
			spaced = true
			continue
		case strings.HasPrefix(source[start:], "/*"):
			comment, _, ok := strings.Cut(source[start+2:], "*/")
			if !ok {
				return nil, fmt.Errorf("line %d: unclosed comment", line)
			}
			line += strings.Count(comment, "\n")
			i = start + len(comment) + 4
			continue
		case c == '"':
			n := strings.IndexByte(source[i:], '"')
			if n < 0 {
				return nil, fmt.Errorf("line %d: unclosed string", line)
			}
			kind, i = String, i+n+1
		case isDigit(c):
			kind = Number
			for i < len(source) && (isName(source[i]) || source[i] == '.' || source[i] == '%') {
				i++
			}
		case c == '$' || c == '#' || isName(c):
			kind = Word
			if c == '$' {
				kind = Variable
			} else if c == '#' {
				kind = Hash
			}
			for i < len(source) && isName(source[i]) {
				i++
			}
		}
		tokens = append(tokens, Token{kind, source[start:i], line, spaced})
		spaced = false
	}
	return append(tokens, Token{Kind: EOF, Line: line}), nil
}

type Declaration struct{ Property, Value string }

type Rule struct {
	Selectors    []string
	Declarations []Declaration
}

type Parser struct {
	tokens    []Token
	variables map[string]string
	rules     []*Rule
}

// statement reads up to the token that tells a rule from a declaration.
func (p *Parser) statement() (body []Token, end Token) {
	i := slices.IndexFunc(p.tokens, func(t Token) bool {
		return t.Kind == EOF || t.Text == "{" || t.Text == "}" || t.Text == ";"
	})
	body, end, p.tokens = p.tokens[:i], p.tokens[i], p.tokens[i+1:]
	return body, end
}

func (p *Parser) block(parent *Rule) error {
	for {
		body, end := p.statement()
		switch {
		case end.Text == "{":
			rule := &Rule{Selectors: selectors(parent, body)}
			p.rules = append(p.rules, rule)
			if err := p.block(rule); err != nil {
				return err
			}
		case len(body) == 0 && (end.Text == "}" && parent != nil || end.Kind == EOF && parent == nil):
			return nil
		case end.Text != ";" || len(body) < 3 || body[1].Text != ":":
			return fmt.Errorf("line %d: expected a declaration", end.Line)
		case body[0].Kind == Variable:
			p.variables[body[0].Text] = p.value(body[2:])
		case parent == nil:
			return fmt.Errorf("line %d: declaration outside a rule", end.Line)
		default:
			property := strings.ToLower(body[0].Text)
			kept := slices.DeleteFunc(parent.Declarations, func(d Declaration) bool { return d.Property == property })
			parent.Declarations = append(kept, Declaration{property, p.value(body[2:])})
		}
	}
}

func selectors(parent *Rule, tokens []Token) []string {
	var b strings.Builder
	for _, t := range tokens {
		if t.Spaced {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	var list []string
	for _, s := range strings.Split(b.String(), ",") {
		s = strings.TrimSpace(s)
		if parent == nil {
			list = append(list, s)
			continue
		}
		if !strings.Contains(s, "&") {
			s = "& " + s
		}
		for _, outer := range parent.Selectors {
			list = append(list, strings.ReplaceAll(s, "&", outer))
		}
	}
	return list
}

func (p *Parser) value(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Spaced && tokens[i-1].Text != "," {
			b.WriteByte(' ')
		}
		switch t.Kind {
		case Variable:
			b.WriteString(p.variables[t.Text])
		case Number:
			b.WriteString(shortNumber(t.Text))
		case Hash:
			b.WriteString(shortColor(strings.ToLower(t.Text)))
		default:
			b.WriteString(t.Text)
		}
	}
	return b.String()
}

func shortNumber(text string) string {
	unit := strings.TrimLeft(text, "0123456789.")
	n, err := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
	if err != nil {
		return text
	}
	if n == 0 {
		return "0"
	}
	return strings.TrimPrefix(strconv.FormatFloat(n, 'f', -1, 64), "0") + unit
}

func shortColor(c string) string {
	if len(c) == 7 && c[1] == c[2] && c[3] == c[4] && c[5] == c[6] {
		return string([]byte{'#', c[1], c[3], c[5]})
	}
	return c
}

func Minify(source string) (string, error) {
	tokens, err := tokenize(source)
	if err != nil {
		return "", err
	}
	p := Parser{tokens: tokens, variables: map[string]string{}}
	if err := p.block(nil); err != nil {
		return "", err
	}
	var b strings.Builder
	for _, rule := range p.rules {
		if len(rule.Declarations) == 0 {
			continue
		}
		var parts []string
		for _, d := range rule.Declarations {
			parts = append(parts, d.Property+":"+d.Value)
		}
		b.WriteString(strings.Join(rule.Selectors, ",") + "{" + strings.Join(parts, ";") + "}")
	}
	return b.String(), nil
}

var (
	sampleSelectors    = []string{"&:hover", "&.active, &:focus", ".title", "ul > li", "a, button", "&-icon", `input[type="text"]`}
	sampleDeclarations = []string{
		"color: $accent", "background: #FFCC00", "margin: 0px auto 1.50rem", "padding: $gap 12px", "display: flex",
		"border: 1px solid #d0d7de", `font-family: "Noto Sans", sans-serif`, `content: "→"`, "width: 33.30%",
		"box-shadow: 0 2px 4px rgba(0, 0, 0, 0.25)", "transition: opacity 0.20s ease-in-out", "color: inherit",
	}
)

func writeRule(b *strings.Builder, selector, indent string) {
	b.WriteString(indent + selector + " {\n")
	for range 1 + work.Below(6) {
		b.WriteString(indent + "\t" + sampleDeclarations[work.Below(len(sampleDeclarations))] + ";\n")
	}
	for range work.Below(4 - len(indent)) {
		writeRule(b, sampleSelectors[work.Below(len(sampleSelectors))], indent+"\t")
	}
	b.WriteString(indent + "}\n")
}

func main() {
	sum := adler32.New()
	read, written := 0, 0
	for range work.Scaled(340) {
		var b strings.Builder
		fmt.Fprintf(&b, "$accent: #%06X;\n$gap: 0.%d0em;\n", work.Below(1<<24), work.Below(10))
		for i := range 25 {
			fmt.Fprintf(&b, "/* Component %d */\n", i)
			writeRule(&b, ".card-"+strconv.Itoa(i), "")
		}
		css, err := Minify(b.String())
		if err != nil {
			log.Fatal(err)
		}
		read, written = read+b.Len(), written+len(css)
		sum.Write([]byte(css))
	}
	fmt.Printf("%d bytes to %d, %08x\n", read, written, sum.Sum32())
}
