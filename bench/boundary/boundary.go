// Package boundary does next to nothing, so that a call costs only its crossing.
package boundary

type Record struct {
	ID    int
	Name  string
	Score float64
}

type Table struct {
	Title string
	Rows  []Record
}

type Counter struct{ count int }

func (c *Counter) Add(n int) int {
	c.count += n
	return n
}

func Int(n int) int          { return n }
func String(s string) string { return s }
func Bytes(b []byte) []byte  { return b }
func Ints(list []int) []int  { return list }
func Struct(t Table) Table   { return t }

func Callback(f func(string) string, s string) string { return f(s) }
