//go:build go1.26

// Query filters, joins, groups and sorts rows of dynamic values, through a chain of iterators.
package main

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"bench/internal/work"
)

// A Row holds int64, float64 and string values, and nil for NULL.
type Row []any

type Relation struct {
	Columns []string
	Rows    iter.Seq[Row]
}

func compare(a, b any) int {
	switch {
	case a == nil && b == nil:
		return 0
	case a == nil:
		return -1
	case b == nil:
		return 1
	}
	switch a := a.(type) {
	case int64:
		return cmp.Compare(a, b.(int64))
	case float64:
		return cmp.Compare(a, b.(float64))
	case string:
		return cmp.Compare(a, b.(string))
	}
	panic(fmt.Sprintf("cannot compare %T", a))
}

func (r Relation) column(name string) int {
	i := slices.Index(r.Columns, name)
	if i < 0 {
		panic("no column " + name)
	}
	return i
}

func Between(low, high any) func(any) bool {
	return func(v any) bool { return compare(low, v) <= 0 && compare(v, high) <= 0 }
}

func In(values ...any) func(any) bool {
	return func(v any) bool { return slices.Contains(values, v) }
}

func (r Relation) Where(name string, test func(any) bool) Relation {
	i := r.column(name)
	return Relation{r.Columns, func(yield func(Row) bool) {
		for row := range r.Rows {
			if test(row[i]) && !yield(row) {
				return
			}
		}
	}}
}

func (r Relation) Join(other Relation, name string) Relation {
	left, right := r.column(name), other.column(name)
	return Relation{slices.Concat(r.Columns, other.Columns), func(yield func(Row) bool) {
		matches := map[any][]Row{}
		for row := range other.Rows {
			matches[row[right]] = append(matches[row[right]], row)
		}
		for row := range r.Rows {
			for _, match := range matches[row[left]] {
				if !yield(slices.Concat(row, match)) {
					return
				}
			}
		}
	}}
}

type Accumulator interface {
	Add(any)
	Result() any
}

type sum[T int64 | float64] struct{ total T }

func (s *sum[T]) Add(v any) {
	if n, ok := v.(T); ok {
		s.total += n
	}
}
func (s *sum[T]) Result() any { return s.total }

type distinct map[any]struct{}

func (d distinct) Add(v any)   { d[v] = struct{}{} }
func (d distinct) Result() any { return int64(len(d)) }

type Aggregate struct {
	Column string
	New    func() Accumulator
}

func Sum[T int64 | float64](name string) Aggregate {
	return Aggregate{name, func() Accumulator { return new(sum[T]) }}
}

func Distinct(name string) Aggregate {
	return Aggregate{name, func() Accumulator { return distinct{} }}
}

func (r Relation) GroupBy(name string, aggregates ...Aggregate) Relation {
	key, columns := r.column(name), []string{name}
	var inputs []int
	for _, a := range aggregates {
		columns = append(columns, a.Column)
		inputs = append(inputs, r.column(a.Column))
	}
	return Relation{columns, func(yield func(Row) bool) {
		var keys []any
		groups := map[any][]Accumulator{}
		for row := range r.Rows {
			group, ok := groups[row[key]]
			if !ok {
				for _, a := range aggregates {
					group = append(group, a.New())
				}
				groups[row[key]] = group
				keys = append(keys, row[key])
			}
			for i, accumulator := range group {
				accumulator.Add(row[inputs[i]])
			}
		}
		for _, k := range keys {
			row := Row{k}
			for _, accumulator := range groups[k] {
				row = append(row, accumulator.Result())
			}
			if !yield(row) {
				return
			}
		}
	}}
}

func (r Relation) Top(n int, name string) []Row {
	i := r.column(name)
	rows := slices.SortedStableFunc(r.Rows, func(a, b Row) int { return compare(b[i], a[i]) })
	return rows[:min(n, len(rows))]
}

func table(size int, row func(id int64) Row, columns ...string) Relation {
	rows := make([]Row, size)
	for i := range rows {
		rows[i] = row(int64(i))
	}
	return Relation{columns, slices.Values(rows)}
}

func main() {
	pick := func(values ...any) any { return values[work.Below(len(values))] }
	number := func(n int) int64 { return int64(work.Below(n)) }
	customers := table(800, func(id int64) Row {
		return Row{id, fmt.Sprint("customer-", id), pick("DE", "FR", "JP", "BR", "US", "IN", nil)}
	}, "customer", "name", "country")
	orders := table(10000, func(id int64) Row {
		return Row{id, number(800), number(365), 1 + number(9), float64(number(50000)) / 100, pick("paid", "sent", "open", "returned")}
	}, "order", "customer", "day", "units", "amount", "status")

	var results []Row
	var checksum int64
	for range work.Scaled(75) {
		day := number(275)
		quarter := orders.Where("day", Between(day, day+90))
		results = slices.Concat(
			quarter.Where("status", In("paid", "sent")).Join(customers, "customer").
				GroupBy("country", Sum[float64]("amount"), Distinct("name")).Top(2, "amount"),
			orders.GroupBy("customer", Sum[int64]("units"), Sum[float64]("amount")).
				Where("amount", Between(1000.0, 4000.0)).Top(2, "units"),
			quarter.Where("status", In("returned")).Top(2, "amount"))
		for _, row := range results {
			for _, v := range row {
				if n, ok := v.(int64); ok {
					checksum += n
				}
			}
		}
	}
	fmt.Println(checksum, results)
}
