//go:build go1.26

// Config parses layered settings in a subset of YAML, merges them and expands their references.
package main

import (
	"fmt"
	"hash/crc32"
	"log"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bench/internal/work"
)

type line struct {
	number, indent int
	text           string
}

func stripComment(s string) string {
	quoted := false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\' && quoted:
			i++
		case c == '"':
			quoted = !quoted
		case c == '#' && !quoted:
			return s[:i]
		}
	}
	return s
}

type parser struct {
	lines []line
	pos   int
}

func Parse(source string) (any, error) {
	var p parser
	for i, raw := range strings.Split(source, "\n") {
		if text := strings.TrimSpace(stripComment(raw)); text != "" {
			p.lines = append(p.lines, line{i + 1, len(raw) - len(strings.TrimLeft(raw, " ")), text})
		}
	}
	value, err := p.block(0)
	if err == nil && p.pos < len(p.lines) {
		err = fmt.Errorf("line %d: bad indentation", p.lines[p.pos].number)
	}
	return value, err
}

func (p *parser) at(indent int) bool { return p.pos < len(p.lines) && p.lines[p.pos].indent == indent }

func (p *parser) block(minIndent int) (any, error) {
	if p.pos == len(p.lines) || p.lines[p.pos].indent < minIndent {
		return nil, nil
	}
	first := p.lines[p.pos]
	if strings.HasPrefix(first.text, "- ") {
		return p.list(first.indent)
	}
	table := map[string]any{}
	for p.at(first.indent) {
		l := p.lines[p.pos]
		p.pos++
		key, rest, ok := strings.Cut(l.text, ":")
		if !ok {
			return nil, fmt.Errorf("line %d: expected a key", l.number)
		}
		var err error
		if rest == "" {
			table[key], err = p.block(l.indent + 1)
		} else {
			table[key], err = scalar(rest)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	return table, nil
}

func (p *parser) list(indent int) (any, error) {
	var items []any
	for ; p.at(indent); p.pos++ {
		item, err := scalar(strings.TrimPrefix(p.lines[p.pos].text, "- "))
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func scalar(s string) (any, error) {
	s = strings.TrimSpace(s)
	switch {
	case s == "" || s == "null":
		return nil, nil
	case s == "true" || s == "false":
		return s == "true", nil
	case s[0] == '"':
		return strconv.Unquote(s)
	case s[0] == '-' || s[0] >= '0' && s[0] <= '9':
		if n, err := strconv.Atoi(s); err == nil {
			return n, nil
		}
		if f, err := strconv.ParseFloat(s, 64); err == nil {
			return f, nil
		}
	}
	return s, nil
}

// Merge leaves its arguments alone, since one base serves many overlays. A null deletes its key.
func Merge(base, overlay any) any {
	under, ok1 := base.(map[string]any)
	over, ok2 := overlay.(map[string]any)
	if !ok1 || !ok2 {
		return overlay
	}
	merged := maps.Clone(under)
	for key, value := range over {
		if value == nil {
			delete(merged, key)
		} else {
			merged[key] = Merge(under[key], value)
		}
	}
	return merged
}

type Settings map[string]string

func (s Settings) flatten(path string, value any) {
	switch v := value.(type) {
	case map[string]any:
		if path != "" {
			path += "."
		}
		for key, child := range v {
			s.flatten(path+key, child)
		}
	case []any:
		for i, child := range v {
			s.flatten(path+"."+strconv.Itoa(i), child)
		}
	case string:
		s[path] = v
	default:
		s[path] = fmt.Sprint(v)
	}
}

// Resolve expands each ${key} in a setting. The trail detects cycles.
func (s Settings) Resolve(key string, trail ...string) (string, error) {
	text, ok := s[key]
	if !ok {
		return "", fmt.Errorf("%q is not set", key)
	}
	if slices.Contains(trail, key) {
		return "", fmt.Errorf("cycle: %s", strings.Join(trail, " -> "))
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "${")
		out.WriteString(before)
		if !found {
			return out.String(), nil
		}
		var name string
		name, text, _ = strings.Cut(after, "}")
		value, err := s.Resolve(name, append(trail, key)...)
		if err != nil {
			return "", err
		}
		out.WriteString(value)
	}
}

const service = `  %[1]s:
    host: %[1]s.${domain}
    port: %[2]d # behind the proxy
    url: "https://${services.%[1]s.host}:${services.%[1]s.port}/#top"
    banner: "Café \"%[1]s\" is ready\n"
    limits:
      cpu: 0.%[3]d
      memory: %[3]d0Mi
      burst: true

    upstreams:
      - ${services.app%[4]d.url}
      - cache.${domain}
`

func generate(domain string, step int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Settings for one site\ndomain: %s\nservices:\n", domain)
	for i := 0; i < 40; i += step {
		fmt.Fprintf(&b, service, "app"+strconv.Itoa(i), 8000+work.Below(1000), 10+work.Below(90), work.Below(41))
	}
	return b.String()
}

func main() {
	environment := strings.NewReplacer(".", "_", "-", "_")
	var sum uint32
	written, unresolved := 0, 0
	for range work.Scaled(250) {
		var merged any
		for _, source := range []string{generate("example.com", 1), generate("staging.example.com", 3), "services:\n  app7: null"} {
			layer, err := Parse(source)
			if err != nil {
				log.Fatal(err)
			}
			merged = Merge(merged, layer)
		}
		settings := Settings{}
		settings.flatten("", merged)
		var file []byte
		for _, key := range slices.Sorted(maps.Keys(settings)) {
			value, err := settings.Resolve(key)
			if err != nil {
				unresolved++
				continue
			}
			file = fmt.Appendf(file, "%s=%q\n", strings.ToUpper(environment.Replace(key)), value)
			written++
		}
		sum = crc32.Update(sum, crc32.IEEETable, file)
	}
	fmt.Printf("%d written, %d unresolved, %08x\n", written, unresolved, sum)
}
