// Dates formats, parses and adds times.
package main

import (
	"fmt"
	"time"

	"bench/internal/work"
)

func main() {
	zone := time.FixedZone("IST", 5*3600+1800)
	at := time.Date(2001, time.March, 4, 5, 6, 7, 0, time.UTC)
	var weekdays [7]int
	var elapsed time.Duration
	weeks, length := 0, 0
	for i, n := 0, work.Scaled(250000); i < n; i++ {
		next := at.Add(time.Duration(work.Below(7200000)) * time.Millisecond)
		text := next.In(zone).Format(time.RFC1123Z)
		parsed, err := time.Parse(time.RFC1123Z, text)
		if err != nil {
			panic(err)
		}
		elapsed += parsed.Sub(at.Truncate(time.Minute))
		weekdays[parsed.AddDate(0, 1, 3).Weekday()]++
		_, week := parsed.ISOWeek()
		weeks += week
		length += len(parsed.Format(time.RFC3339))
		at = next
	}
	fmt.Println(at, elapsed, weekdays, weeks, length)
}
