//go:build go1.26

// Feeds writes news feeds as XML, reads them back and tallies their categories.
package main

import (
	"encoding/xml"
	"fmt"
	"log"
	"strings"

	"bench/internal/work"
)

type Feed struct {
	XMLName xml.Name `xml:"feed"`
	Version string   `xml:"version,attr"`
	Title   string   `xml:"title"`
	Entries []Entry  `xml:"entry"`
}

type Entry struct {
	ID         int      `xml:"id,attr"`
	Title      string   `xml:"title"`
	Author     Author   `xml:"author"`
	Categories []string `xml:"categories>category"`
	Summary    string   `xml:"summary,omitempty"`
	Rating     float64  `xml:"rating"`
}

type Author struct {
	Name  string `xml:",chardata"`
	Staff bool   `xml:"staff,attr"`
}

var vocabulary = strings.Fields(`markets rally as rates fall & storm <warning> for the coast café owners "delighted" by new tram line`)

func sentence(words int) string {
	parts := make([]string, words)
	for i := range parts {
		parts[i] = vocabulary[work.Below(len(vocabulary))]
	}
	return strings.Join(parts, " ")
}

func main() {
	categories := map[string]int{}
	size, rating := 0, 0.0
	for range work.Scaled(150) {
		feed := Feed{Version: "1.0", Title: sentence(4)}
		for id := range 50 {
			feed.Entries = append(feed.Entries, Entry{
				ID:         id,
				Title:      sentence(6),
				Author:     Author{sentence(2), work.Below(2) == 0},
				Categories: []string{sentence(1), sentence(1)},
				Summary:    sentence(work.Below(40)),
				Rating:     float64(work.Below(21)) / 4,
			})
		}
		data, err := xml.MarshalIndent(feed, "", "  ")
		if err != nil {
			log.Fatal(err)
		}
		size += len(data)
		var parsed Feed
		if err := xml.Unmarshal(data, &parsed); err != nil {
			log.Fatal(err)
		}
		for _, entry := range parsed.Entries {
			rating += entry.Rating
			for _, category := range entry.Categories {
				categories[category]++
			}
		}
	}
	fmt.Println(size, rating, len(categories), categories["<warning>"])
}
