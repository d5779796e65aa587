//go:build go1.26

// Markdown parses articles into blocks, and renders them as HTML with a table of contents.
package main

import (
	"fmt"
	"html"
	"io"
	"strings"
	"unicode"

	"bench/internal/work"
)

type Block interface{ Render(w io.Writer) }

type (
	Heading struct {
		Level int
		Text  string
	}
	Paragraph struct{ Lines []string }
	Code      struct {
		Language string
		Lines    []string
	}
	List  struct{ Items []string }
	Quote struct{ Blocks []Block }
)

func (h Heading) Anchor() string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		case r == ' ':
			return '-'
		}
		return -1
	}, h.Text)
}

func (h Heading) Render(w io.Writer) {
	fmt.Fprintf(w, "<h%d id=%q>%s</h%[1]d>\n", h.Level, h.Anchor(), inline(h.Text))
}

func (p Paragraph) Render(w io.Writer) {
	io.WriteString(w, "<p>"+inline(strings.Join(p.Lines, " "))+"</p>\n")
}

func (c Code) Render(w io.Writer) {
	fmt.Fprintf(w, "<pre class=%q>%s</pre>\n", c.Language, html.EscapeString(strings.Join(c.Lines, "\n")))
}

func (l List) Render(w io.Writer) {
	io.WriteString(w, "<ul>\n")
	for _, item := range l.Items {
		fmt.Fprintf(w, "<li>%s</li>\n", inline(item))
	}
	io.WriteString(w, "</ul>\n")
}

func (q Quote) Render(w io.Writer) {
	io.WriteString(w, "<blockquote>\n")
	for _, b := range q.Blocks {
		b.Render(w)
	}
	io.WriteString(w, "</blockquote>\n")
}

func parse(lines []string) (blocks []Block) {
	// take consumes lines for as long as accept finds text in them.
	take := func(accept func(string) (string, bool)) (taken []string) {
		for ; len(lines) > 0; lines = lines[1:] {
			text, ok := accept(lines[0])
			if !ok {
				break
			}
			taken = append(taken, text)
		}
		return taken
	}
	prefixed := func(prefix string) []string {
		return take(func(s string) (string, bool) { return strings.CutPrefix(s, prefix) })
	}
	for len(lines) > 0 {
		switch line := lines[0]; {
		case strings.TrimSpace(line) == "":
			lines = lines[1:]
		case line[0] == '#':
			text := strings.TrimLeft(line, "#")
			blocks = append(blocks, Heading{len(line) - len(text), strings.TrimSpace(text)})
			lines = lines[1:]
		case strings.HasPrefix(line, "```"):
			lines = lines[1:]
			blocks = append(blocks, Code{line[3:], take(func(s string) (string, bool) { return s, s != "```" })})
			prefixed("```")
		case strings.HasPrefix(line, "- "):
			blocks = append(blocks, List{prefixed("- ")})
		case strings.HasPrefix(line, "> "):
			blocks = append(blocks, Quote{parse(prefixed("> "))})
		default:
			blocks = append(blocks, Paragraph{take(func(s string) (string, bool) {
				s = strings.TrimSpace(s)
				return s, s != ""
			})})
		}
	}
	return blocks
}

var spans = []struct{ mark, tag string }{{"**", "strong"}, {"*", "em"}, {"`", "code"}}

func inline(text string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(text, "*`[")
		if i < 0 {
			out.WriteString(html.EscapeString(text))
			return out.String()
		}
		out.WriteString(html.EscapeString(text[:i]))
		markup, rest := span(text[i:])
		out.WriteString(markup)
		text = rest
	}
}

// span renders the markup at the start of text. A mark that is never closed stays text.
func span(text string) (markup, rest string) {
	for _, s := range spans {
		if after, ok := strings.CutPrefix(text, s.mark); ok {
			if body, rest, ok := strings.Cut(after, s.mark); ok {
				return "<" + s.tag + ">" + inline(body) + "</" + s.tag + ">", rest
			}
		}
	}
	if text[0] == '[' {
		label, after, _ := strings.Cut(text[1:], "](")
		if target, rest, ok := strings.Cut(after, ")"); ok {
			return `<a href="` + html.EscapeString(target) + `">` + inline(label) + "</a>", rest
		}
	}
	return text[:1], text[1:]
}

var phrases = []string{
	"the server answers", "each request", "**must not** block", "see [the *short* guide](/docs?page=2&v=3)",
	"when it starts", "`limit < 10`", "a café menu", "is *rarely* needed", "Q&A", "and then retries", "for every user",
}

func sentence(length int) string {
	parts := make([]string, length)
	for i := range parts {
		parts[i] = phrases[work.Below(len(phrases))]
	}
	return strings.Join(parts, " ")
}

func article() string {
	var b strings.Builder
	for range 60 {
		switch work.Below(8) {
		case 0:
			fmt.Fprintln(&b, strings.Repeat("#", 1+work.Below(3)), sentence(2))
		case 1:
			b.WriteString("```go\nif n < limit && ok {\n\tlog.Print(\"retry\")\n}\n```\n")
		case 2:
			for range 2 + work.Below(4) {
				fmt.Fprintln(&b, "-", sentence(3))
			}
		case 3:
			fmt.Fprintf(&b, "> %s\n> \n> - %s\n", sentence(5), sentence(2))
		default:
			for range 1 + work.Below(4) {
				fmt.Fprintln(&b, sentence(5))
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func main() {
	size, links, last := 0, 0, ""
	for range work.Scaled(750) {
		var page strings.Builder
		var contents List
		for _, block := range parse(strings.Split(article(), "\n")) {
			block.Render(&page)
			if h, ok := block.(Heading); ok && h.Level < 3 {
				last = h.Anchor()
				contents.Items = append(contents.Items, fmt.Sprintf("[Part %d](#%s)", len(contents.Items)+1, last))
			}
		}
		contents.Render(&page)
		size += page.Len()
		links += strings.Count(page.String(), "<a ")
	}
	fmt.Println(size, links, last)
}
