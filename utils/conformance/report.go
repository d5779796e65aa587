// The list of known failures, and the summary of a run.

package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

const knownHeader = `# Each test that fails, and why. "./dev conformance -update" adds new failures
# with their first line of error as the cause, and removes tests that pass.
# A test whose cause starts with "unsteady" may pass or fail.
`

// knownFailures maps the name of a test to the cause of its failure.
type knownFailures map[string]string

func readKnownFailures(path string) (knownFailures, error) {
	data, err := os.ReadFile(path)
	known := knownFailures{}
	for line := range strings.Lines(string(data)) {
		name, cause, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name != "" && !strings.HasPrefix(name, "#") {
			known[name] = cmp.Or(strings.TrimSpace(cause), "unknown")
		}
	}
	return known, err
}

// mentions reports whether the test, or a part of it, is listed.
func (k knownFailures) mentions(name string) bool {
	for listed := range k {
		if whole, _, _ := strings.Cut(listed, ":"); whole == name {
			return true
		}
	}
	return false
}

func (k knownFailures) isUnsteady(name string) bool {
	return strings.HasPrefix(k[name], "unsteady")
}

func (k knownFailures) record(outcomes []outcome) {
	for _, o := range outcomes {
		if o.failure != "" {
			k[o.name] = cmp.Or(k[o.name], gist(o.failure))
		} else if !k.isUnsteady(o.name) {
			delete(k, o.name)
		}
	}
}

func (k knownFailures) write(path string) error {
	text := []byte(knownHeader)
	for _, name := range slices.Sorted(maps.Keys(k)) {
		text = fmt.Appendf(text, "%-40s %s\n", name, k[name])
	}
	return os.WriteFile(path, text, 0o666)
}

func firstLines(text string, count int) string {
	lines := strings.SplitN(text, "\n", count+1)
	return strings.Join(lines[:min(count, len(lines))], "\n")
}

var (
	location    = regexp.MustCompile(`\S+\.(go|m?[jt]s)(:\d+)+:? ?`)
	errorLine   = regexp.MustCompile(`(?m)^(\w*Error\b|panic: |fatal error: |.*Assertion ).*`)
	particulars = regexp.MustCompile(`\b\d+\b|'[^']*'`)
)

// gist returns the line that best names a failure, without its location.
func gist(failure string) string {
	text := strings.TrimSpace(location.ReplaceAllString(failure, ""))
	return fmt.Sprintf("%.140s", cmp.Or(errorLine.FindString(text), firstLines(text, 1), "failed"))
}

// printGroups prints the largest group first.
func printGroups(title string, groups map[string][]string) {
	if len(groups) > 0 {
		fmt.Printf("\n%s\n", title)
	}
	for _, key := range slices.SortedFunc(maps.Keys(groups), func(a, b string) int {
		return cmp.Or(len(groups[b])-len(groups[a]), cmp.Compare(a, b))
	}) {
		names := groups[key]
		fmt.Printf("%5d  %s\n       %s\n", len(names), key, strings.Join(names[:min(4, len(names))], " "))
	}
}

func printSummary(outcomes []outcome, known knownFailures) {
	failures, exclusions := map[string][]string{}, map[string][]string{}
	counted, passed := map[string]int{}, map[string]int{}
	for _, o := range outcomes {
		if o.excluded != "" {
			exclusions[o.excluded] = append(exclusions[o.excluded], o.name)
			continue
		}
		rows := []string{o.kind}
		if whole, _, isPart := strings.Cut(o.name, ":"); isPart {
			rows = append(rows, whole)
		}
		for _, row := range rows {
			counted[row]++
			if o.failure == "" {
				passed[row]++
			}
		}
		if o.failure == "" {
			continue
		}
		key := cmp.Or(known[o.name], particulars.ReplaceAllString(gist(o.failure), "_"))
		failures[key] = append(failures[key], o.name)
	}
	printGroups("Failures:", failures)
	printGroups("Not counted:", exclusions)
	fmt.Println()
	for _, row := range slices.Sorted(maps.Keys(counted)) {
		fmt.Printf("%5d of %5d pass (%5.1f%%)  %s\n", passed[row], counted[row],
			100*float64(passed[row])/float64(counted[row]), row)
	}
}

// printTable prints a row for each package, with the causes of its failures.
func printTable(outcomes []outcome, known knownFailures) {
	type row struct {
		passed, counted int
		failures        map[string][]string // by cause
	}
	rows := map[string]*row{}
	for _, o := range outcomes {
		whole, part, isPart := strings.Cut(o.name, ":")
		if !isPart {
			continue
		}
		name := strings.TrimPrefix(whole, o.kind+"/")
		if o.kind == "modules" {
			name = moduleOf(name)
		}
		if rows[name] == nil {
			rows[name] = &row{failures: map[string][]string{}}
		}
		r := rows[name]
		if r.counted++; o.failure == "" {
			r.passed++
		} else {
			cause := cmp.Or(known[o.name], gist(o.failure))
			r.failures[cause] = append(r.failures[cause], strings.TrimLeft(strings.TrimPrefix(part, "Test"), "_"))
		}
	}
	fmt.Println("| Package | Pass | Of | Failures |\n|---|--:|--:|---|")
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		r := rows[name]
		var causes []string
		for _, cause := range slices.Sorted(maps.Keys(r.failures)) {
			tests := strings.Join(r.failures[cause], ", ")
			if count := len(r.failures[cause]); count > 4 {
				tests = fmt.Sprint(count, " tests")
			}
			causes = append(causes, tests+": "+cause)
		}
		fmt.Printf("| `%s` | %d | %d | %s |\n", name, r.passed, r.counted, strings.Join(causes, ". "))
	}
}

// printSurprises reports whether the outcomes agree with the list.
func printSurprises(outcomes []outcome, known knownFailures) bool {
	var failing, passing []string
	for _, o := range outcomes {
		switch isListed := known[o.name] != ""; {
		case o.failure != "" && !isListed:
			failing = append(failing, o.name)
		case o.failure == "" && isListed && !known.isUnsteady(o.name):
			passing = append(passing, o.name)
		}
	}
	report := func(what string, names []string) {
		if len(names) > 0 {
			fmt.Printf("\n%d %s: %.1000s\n", len(names), what, strings.Join(names, " "))
		}
	}
	report("fail but are not in known-failures.txt", failing)
	report("pass but are in known-failures.txt", passing)
	return len(failing)+len(passing) == 0
}
