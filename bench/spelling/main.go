//go:build go1.26

// Spelling suggests corrections from a BK-tree, and ranks them by distance, sound and frequency.
package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bench/internal/work"
)

// distance counts the insertions, deletions and substitutions between two words.
func distance(a, b string) int {
	s, t := []rune(a), []rune(b)
	row := make([]int, len(t)+1)
	for j := range row {
		row[j] = j
	}
	for i, x := range s {
		diagonal := row[0]
		row[0] = i + 1
		for j, y := range t {
			cost := diagonal
			if x != y {
				cost = 1 + min(diagonal, row[j], row[j+1])
			}
			diagonal, row[j+1] = row[j+1], cost
		}
	}
	return row[len(t)]
}

var soundGroups = []string{"bfpv", "cgjkqsxz", "dt", "l", "mn", "r"}

// sound gives the same key to words whose consonants sound alike.
func sound(word string) string {
	var key strings.Builder
	previous := -1
	for _, r := range word {
		group := slices.IndexFunc(soundGroups, func(g string) bool { return strings.ContainsRune(g, r) })
		if group >= 0 && group != previous {
			key.WriteByte(byte('1' + group))
		}
		previous = group
	}
	return key.String()
}

type node struct {
	word     string
	children map[int]*node // by their distance from word
}

type Dictionary struct {
	root      *node
	frequency map[string]int
}

func (d *Dictionary) Add(word string) {
	d.frequency[word]++
	if d.frequency[word] > 1 {
		return
	}
	leaf := &node{word: word, children: map[int]*node{}}
	if d.root == nil {
		d.root = leaf
		return
	}
	for n := d.root; ; {
		gap := distance(word, n.word)
		child, ok := n.children[gap]
		if !ok {
			n.children[gap] = leaf
			return
		}
		n = child
	}
}

type Suggestion struct {
	Word  string
	Score int
}

func (d *Dictionary) Suggest(word string, tolerance int) []Suggestion {
	var found []Suggestion
	key := sound(word)
	stack := []*node{d.root}
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		gap := distance(word, n.word)
		if gap <= tolerance {
			score := min(d.frequency[n.word], 20) - 30*gap
			if sound(n.word) == key {
				score += 10
			}
			found = append(found, Suggestion{n.word, score})
		}
		// By the triangle inequality, no other child can hold a match.
		for i := gap - tolerance; i <= gap+tolerance; i++ {
			if child, ok := n.children[i]; ok {
				stack = append(stack, child)
			}
		}
	}
	slices.SortFunc(found, func(a, b Suggestion) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Word, b.Word))
	})
	return found
}

func (d *Dictionary) Correct(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	for i, word := range words {
		if d.frequency[word] > 0 {
			continue
		}
		for tolerance := 1; tolerance <= 2; tolerance++ {
			if found := d.Suggest(word, tolerance); len(found) > 0 {
				words[i] = found[0].Word
				break
			}
		}
	}
	return words
}

var syllables = strings.Fields("an ber ca con de di en er for gra in ing ka lé ly ment mo ne ol per qui re sa st ter tion un ve wi")

func invent() string {
	word := ""
	for range 2 + work.Below(3) {
		word += syllables[work.Below(len(syllables))]
	}
	return word
}

func mistype(word string) string {
	letters := []rune(word)
	i := work.Below(len(letters) - 1)
	switch work.Below(4) {
	case 0:
		letters = slices.Delete(letters, i, i+1)
	case 1:
		letters = slices.Insert(letters, i, letters[i])
	case 2:
		letters[i], letters[i+1] = letters[i+1], letters[i]
	default:
		letters[i] = rune('a' + work.Below(26))
	}
	return string(letters)
}

func main() {
	d := &Dictionary{frequency: map[string]int{}}
	corpus := make([]string, 6000)
	for i := range corpus {
		corpus[i] = invent()
		d.Add(corpus[i])
	}
	typos, wrong := 0, 0
	for range work.Scaled(150) {
		var meant, typed []string
		for range 25 {
			word := corpus[work.Below(len(corpus))]
			meant = append(meant, word)
			if work.Below(5) == 0 {
				word = mistype(word)
				typos++
			}
			typed = append(typed, word)
		}
		for i, word := range d.Correct(strings.Join(typed, " ") + ".") {
			if word != meant[i] {
				wrong++
			}
		}
	}
	fmt.Println(len(d.frequency), "words,", typos, "typos,", wrong, "left wrong")
	fmt.Println(d.Suggest("conter", 1))
}
