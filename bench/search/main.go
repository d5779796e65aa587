//go:build go1.26

// Search indexes documents by word, ranks them for queries, and completes words from a trie.
package main

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"bench/internal/work"
)

var stopWords = map[string]bool{"the": true, "of": true, "and": true, "in": true}

func terms(text string) []string {
	var result []string
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		word = strings.ToLower(word)
		if stopWords[word] {
			continue
		}
		for _, suffix := range []string{"ing", "ed", "s"} {
			word = strings.TrimSuffix(word, suffix)
		}
		result = append(result, word)
	}
	return result
}

type Trie struct {
	children map[rune]*Trie
	word     string
}

func (t *Trie) Insert(word string) {
	for _, r := range word {
		if t.children == nil {
			t.children = map[rune]*Trie{}
		}
		if t.children[r] == nil {
			t.children[r] = &Trie{}
		}
		t = t.children[r]
	}
	t.word = word
}

func (t *Trie) Complete(prefix string) (words []string) {
	for _, r := range prefix {
		if t = t.children[r]; t == nil {
			return nil
		}
	}
	var walk func(*Trie)
	walk = func(node *Trie) {
		if node.word != "" {
			words = append(words, node.word)
		}
		for _, child := range node.children {
			walk(child)
		}
	}
	walk(t)
	sort.Strings(words)
	return words
}

type Posting struct {
	Doc       int
	Positions []int
}

type Index struct {
	postings map[string][]Posting
	lengths  []int
	total    int
	words    Trie
}

func (x *Index) Add(text string) {
	doc, words := len(x.lengths), terms(text)
	x.lengths = append(x.lengths, len(words))
	x.total += len(words)
	for position, word := range words {
		list := x.postings[word]
		if list == nil {
			x.words.Insert(word)
		}
		if list == nil || list[len(list)-1].Doc != doc {
			list = append(list, Posting{Doc: doc})
			x.postings[word] = list
		}
		last := &list[len(list)-1]
		last.Positions = append(last.Positions, position)
	}
}

type Hit struct{ Doc, Score int }

// Rank scores by BM25 in thousandths, so that the order of addition does not matter.
func (x *Index) Rank(query string, limit int) []Hit {
	docs := float64(len(x.lengths))
	average := float64(x.total) / docs
	scores := map[int]int{}
	for _, word := range terms(query) {
		list := x.postings[word]
		rarity := math.Round(1000 * math.Log((docs+1)/(float64(len(list))+0.5)))
		for _, p := range list {
			count := float64(len(p.Positions))
			scores[p.Doc] += int(rarity * count * 2.2 / (count + 0.3 + 0.9*float64(x.lengths[p.Doc])/average))
		}
	}
	hits := make([]Hit, 0, len(scores))
	for doc, score := range scores {
		hits = append(hits, Hit{doc, score})
	}
	sort.Slice(hits, func(i, j int) bool {
		if hits[i].Score != hits[j].Score {
			return hits[i].Score > hits[j].Score
		}
		return hits[i].Doc < hits[j].Doc
	})
	return hits[:min(limit, len(hits))]
}

// Adjacent counts the places where second follows first.
func (x *Index) Adjacent(first, second string) (count int) {
	others := x.postings[second]
	for _, p := range x.postings[first] {
		i, ok := slices.BinarySearchFunc(others, p.Doc, func(q Posting, doc int) int { return q.Doc - doc })
		if !ok {
			continue
		}
		for _, position := range p.Positions {
			if slices.Contains(others[i].Positions, position+1) {
				count++
			}
		}
	}
	return count
}

func main() {
	syllables := strings.Fields("ba ker lo mi nu pra tor vé wen zi cha dol fu gri ho jan")
	vocabulary := make([]string, 3000)
	for i := range vocabulary {
		for range 2 + work.Below(3) {
			vocabulary[i] += syllables[work.Below(len(syllables))]
		}
	}
	word := func() string { return vocabulary[work.Below(1+work.Below(1+work.Below(len(vocabulary))))] }
	endings := []string{" ", " ", " ", "s ", "ed in ", "ing, ", " of the ", ". The ", " and "}
	index := &Index{postings: map[string][]Posting{}}
	var best, adjacent, completions int
	for range work.Scaled(36) {
		for range 40 {
			var text strings.Builder
			for range 40 + work.Below(120) {
				text.WriteString(word())
				text.WriteString(endings[work.Below(len(endings))])
			}
			index.Add(text.String())
		}
		for range 25 {
			a, b := word(), word()
			for _, hit := range index.Rank(strings.ToUpper(a)+" and "+b+"s", 10) {
				best += hit.Doc + hit.Score
			}
			adjacent += index.Adjacent(a, b)
			completions += len(index.words.Complete(string([]rune(a)[:3])))
		}
	}
	fmt.Println(len(index.postings), best, adjacent, completions)
}
