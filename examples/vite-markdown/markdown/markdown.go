// Package markdown renders GitHub's dialect of Markdown.
package markdown

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

var converter = goldmark.New(goldmark.WithExtensions(extension.GFM))

// Render returns HTML. Raw HTML and script links in the source are left out.
func Render(source string) (string, error) {
	var html strings.Builder
	err := converter.Convert([]byte(source), &html)
	return html.String(), err
}
