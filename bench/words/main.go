// Words scans text by lines, counts its words, and wraps it again.
package main

import (
	"bufio"
	"fmt"
	"sort"
	"strings"

	"bench/internal/work"
)

func prose(words int) string {
	syllables := []string{"ka", "lo", "Mi", "nu", "ré", "sta", "Vo", "zen", "th", "ai"}
	var b strings.Builder
	for i := 1; i <= words; i++ {
		for n := work.Below(4); n >= 0; n-- {
			b.WriteString(syllables[work.Below(len(syllables))])
		}
		b.WriteString([]string{" ", " ", " ", ", ", ". ", " ", " ", "\n"}[work.Below(8)])
	}
	return b.String()
}

func wrap(words []string, width int) (lines []string) {
	start, length := 0, 0
	for i, word := range words {
		if length += len(word) + 1; length > width {
			lines = append(lines, strings.Join(words[start:i], " "))
			start, length = i, len(word)
		}
	}
	return lines
}

func main() {
	counts := map[string]int{}
	lines := 0
	for round, rounds := 0, work.Scaled(12); round < rounds; round++ {
		var all []string
		scanner := bufio.NewScanner(strings.NewReader(prose(50000)))
		for scanner.Scan() {
			for _, word := range strings.Fields(scanner.Text()) {
				counts[strings.ToLower(strings.Trim(word, ".,"))]++
				all = append(all, word)
			}
		}
		lines += len(wrap(all, 72))
	}
	words := make([]string, 0, len(counts))
	for word := range counts {
		words = append(words, word)
	}
	sort.Slice(words, func(i, j int) bool {
		a, b := words[i], words[j]
		return counts[a] > counts[b] || counts[a] == counts[b] && a < b
	})
	fmt.Println(len(words), lines, words[:5])
}
