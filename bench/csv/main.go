// Csv writes sales records, reads them back and totals them by region.
package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"bench/internal/work"
)

type totals struct {
	units   int
	revenue float64
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	regions := []string{"north", "south, coastal", `the "west"`, "east"}
	byRegion := map[string]totals{}
	for round, rounds := 0, work.Scaled(20); round < rounds; round++ {
		var file bytes.Buffer
		writer := csv.NewWriter(&file)
		for id := 0; id < 20000; id++ {
			price := float64(work.Below(100000)) / 100
			writer.Write([]string{strconv.Itoa(id), regions[work.Below(4)], strconv.Itoa(work.Below(50)), strconv.FormatFloat(price, 'f', 2, 64)})
		}
		writer.Flush()

		reader := csv.NewReader(&file)
		for {
			record, err := reader.Read()
			if err == io.EOF {
				break
			}
			sum := byRegion[must(record, err)[1]]
			units := must(strconv.Atoi(record[2]))
			sum.units += units
			sum.revenue += float64(float64(units) * must(strconv.ParseFloat(record[3], 64)))
			byRegion[record[1]] = sum
		}
	}
	for _, region := range regions {
		fmt.Printf("%-16s %9d %14.2f\n", region, byRegion[region].units, byRegion[region].revenue)
	}
}
