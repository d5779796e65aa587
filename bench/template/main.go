// Template renders invoices with text/template.
package main

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strings"
	"text/template"

	"bench/internal/work"
)

type Line struct {
	Product  string
	Quantity int
	Price    float64
}

func (l Line) Total() float64 { return float64(l.Quantity) * l.Price }

type Invoice struct {
	Number int
	Lines  []Line
	Notes  map[string]string
}

const page = `Invoice {{.Number}}
{{range $i, $line := .Lines}}{{$i}}. {{upper .Product}} x{{.Quantity}} = {{printf "%.2f" .Total}}{{if gt .Quantity 5}} (bulk){{end}}
{{end}}{{range $key, $text := .Notes}}{{$key}}: {{$text | html}}
{{end}}`

func main() {
	t := template.Must(template.New("invoice").Funcs(template.FuncMap{"upper": strings.ToUpper}).Parse(page))
	products := []string{"bolt", "washer", "écrou", "bracket"}
	var out bytes.Buffer
	var sum uint32
	for i, n := 0, work.Scaled(4000); i < n; i++ {
		invoice := Invoice{Number: i, Notes: map[string]string{"terms": "< 30 days", "to": "A & B"}}
		for len(invoice.Lines) < 8 {
			invoice.Lines = append(invoice.Lines, Line{products[work.Below(4)], work.Below(10), float64(work.Below(5000)) / 100})
		}
		out.Reset()
		if err := t.Execute(&out, invoice); err != nil {
			panic(err)
		}
		sum = crc32.Update(sum, crc32.IEEETable, out.Bytes())
	}
	fmt.Printf("%08x\n", sum)
}
