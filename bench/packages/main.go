//go:build go1.26

// Packages parses semantic versions and ranges, resolves dependencies and writes lock files.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"log"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bench/internal/work"
)

type Version struct {
	Major, Minor, Patch int
	Pre                 string
}

func ParseVersion(text string) (Version, error) {
	core, pre, _ := strings.Cut(strings.TrimPrefix(text, "v"), "-")
	parts := strings.Split(core, ".")
	if len(parts) != 3 {
		return Version{}, fmt.Errorf("version %q: want three numbers", text)
	}
	var numbers [3]int
	for i, part := range parts {
		n, err := strconv.Atoi(part)
		if err != nil {
			return Version{}, fmt.Errorf("version %q: %w", text, err)
		}
		numbers[i] = n
	}
	return Version{numbers[0], numbers[1], numbers[2], pre}, nil
}

func (v Version) String() string {
	text := fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch)
	if v.Pre != "" {
		text += "-" + v.Pre
	}
	return text
}

// Compare puts a prerelease before its release.
func (v Version) Compare(w Version) int {
	if c := cmp.Or(v.Major-w.Major, v.Minor-w.Minor, v.Patch-w.Patch); c != 0 {
		return c
	}
	if v.Pre == "" || w.Pre == "" {
		return len(w.Pre) - len(v.Pre)
	}
	return strings.Compare(v.Pre, w.Pre)
}

type Bound struct {
	Operator string
	Version  Version
}

func (b Bound) Allows(v Version) bool {
	c := v.Compare(b.Version)
	switch b.Operator {
	case ">=":
		return c >= 0
	case ">":
		return c > 0
	case "<=":
		return c <= 0
	case "<":
		return c < 0
	}
	return c == 0
}

// A Range allows a version if all bounds of one alternative do.
type Range [][]Bound

func ParseRange(text string) (Range, error) {
	var r Range
	for alternative := range strings.SplitSeq(text, "||") {
		var bounds []Bound
		for _, field := range strings.Fields(alternative) {
			number := strings.TrimLeft(field, "^~<>=")
			v, err := ParseVersion(number)
			if err != nil {
				return nil, fmt.Errorf("range %q: %w", text, err)
			}
			switch operator := strings.TrimSuffix(field, number); operator {
			case "^":
				bounds = append(bounds, Bound{">=", v}, Bound{"<", Version{Major: v.Major + 1}})
			case "~":
				bounds = append(bounds, Bound{">=", v}, Bound{"<", Version{Major: v.Major, Minor: v.Minor + 1}})
			default:
				bounds = append(bounds, Bound{operator, v})
			}
		}
		r = append(r, bounds)
	}
	return r, nil
}

func (r Range) Allows(v Version) bool {
alternatives:
	for _, bounds := range r {
		for _, b := range bounds {
			if !b.Allows(v) {
				continue alternatives
			}
		}
		return true
	}
	return false
}

type Release struct {
	Version  Version
	Requires map[string]string
}

// A Registry lists the releases of each package, newest first.
type Registry map[string][]Release

var errNoMatch = errors.New("no matching release")

// Resolve installs a second copy of a package only if no installed one will do.
func (reg Registry) Resolve(requires map[string]string) (map[string][]Release, error) {
	installed := map[string][]Release{}
	for queue := []map[string]string{requires}; len(queue) > 0; queue = queue[1:] {
		for _, name := range slices.Sorted(maps.Keys(queue[0])) {
			wanted, err := ParseRange(queue[0][name])
			if err != nil {
				return nil, err
			}
			fits := func(r Release) bool { return r.Version.Pre == "" && wanted.Allows(r.Version) }
			if slices.ContainsFunc(installed[name], fits) {
				continue
			}
			i := slices.IndexFunc(reg[name], fits)
			if i < 0 {
				return nil, fmt.Errorf("%s@%s: %w", name, queue[0][name], errNoMatch)
			}
			installed[name] = append(installed[name], reg[name][i])
			queue = append(queue, reg[name][i].Requires)
		}
	}
	return installed, nil
}

func lockFile(installed map[string][]Release) string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(installed)) {
		for _, r := range installed[name] {
			fmt.Fprintf(&b, "%s@%s:\n", name, r.Version)
			for _, dependency := range slices.Sorted(maps.Keys(r.Requires)) {
				b.WriteString("  " + dependency + " " + r.Requires[dependency] + "\n")
			}
		}
	}
	return b.String()
}

func (reg Registry) randomRequires(names []string, n int) map[string]string {
	requires := map[string]string{}
	for range min(n, len(names)) {
		name := names[work.Below(len(names))]
		v := reg[name][work.Below(len(reg[name]))].Version
		switch work.Below(8) {
		case 0:
			requires[name] = v.String()
		case 1:
			requires[name] = "~" + v.String()
		case 2:
			requires[name] = fmt.Sprintf(">=%s <%d.0.0", v, v.Major+2)
		case 3:
			requires[name] = fmt.Sprintf("^%s || ^%d.0.0", v, v.Major+1)
		default:
			requires[name] = "^" + v.String()
		}
	}
	return requires
}

func publish() (Registry, []string) {
	reg := Registry{}
	var names []string
	for _, scope := range strings.Fields("core text net test build style data cloud web media") {
		for _, topic := range strings.Fields("util parse log path glob color cache queue time hash http config") {
			name := "@" + scope + "/" + topic
			v := Version{Major: 1}
			for range 10 + work.Below(40) {
				switch n := work.Below(12); {
				case n == 0:
					v = Version{Major: v.Major + 1}
				case n < 5:
					v = Version{Major: v.Major, Minor: v.Minor + 1}
				default:
					v.Patch++
				}
				release := Release{v, reg.randomRequires(names, work.Below(6))}
				if work.Below(100) == 0 {
					release.Version.Pre = "beta"
				}
				reg[name] = append(reg[name], release)
			}
			slices.SortFunc(reg[name], func(a, b Release) int { return b.Version.Compare(a.Version) })
			names = append(names, name)
		}
	}
	return reg, names
}

func main() {
	reg, names := publish()
	var sum uint32
	packages, unresolved := 0, 0
	for range work.Scaled(430) {
		installed, err := reg.Resolve(reg.randomRequires(names, 3+work.Below(12)))
		if errors.Is(err, errNoMatch) {
			unresolved++
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		packages += len(installed)
		sum = crc32.Update(sum, crc32.IEEETable, []byte(lockFile(installed)))
	}
	fmt.Printf("%d packages, %d projects unresolved, %08x\n", packages, unresolved, sum)
}
