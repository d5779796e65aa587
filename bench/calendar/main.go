//go:build go1.26

// Calendar expands recurring events and finds rooms and times for meetings, with generic spans and iterators.
package main

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"bench/internal/work"
)

func Filter[T any](seq iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for v := range seq {
			if keep(v) && !yield(v) {
				return
			}
		}
	}
}

func Map[T, U any](seq iter.Seq[T], f func(T) U) iter.Seq[U] {
	return func(yield func(U) bool) {
		for v := range seq {
			if !yield(f(v)) {
				return
			}
		}
	}
}

func FlatMap[T, U any](seq iter.Seq[T], f func(T) iter.Seq[U]) iter.Seq[U] {
	return func(yield func(U) bool) {
		for v := range seq {
			for u := range f(v) {
				if !yield(u) {
					return
				}
			}
		}
	}
}

func First[T any](seq iter.Seq[T]) (first T, ok bool) {
	for v := range seq {
		return v, true
	}
	return first, false
}

type Set[T comparable] map[T]struct{}

func (s Set[T]) Add(v T) { s[v] = struct{}{} }

func (s Set[T]) Has(v T) bool {
	_, ok := s[v]
	return ok
}

// A Span includes its start but not its end.
type Span[T cmp.Ordered] struct{ Start, End T }

func (s Span[T]) Overlaps(other Span[T]) bool { return s.Start < other.End && other.Start < s.End }

// Gaps yields the parts of a window that no span covers.
func Gaps[T cmp.Ordered](spans iter.Seq[Span[T]], window Span[T]) iter.Seq[Span[T]] {
	sorted := slices.SortedFunc(Filter(spans, window.Overlaps), func(a, b Span[T]) int {
		return cmp.Compare(a.Start, b.Start)
	})
	return func(yield func(Span[T]) bool) {
		from := window.Start
		for _, s := range sorted {
			if s.Start > from && !yield(Span[T]{from, s.Start}) {
				return
			}
			from = max(from, s.End)
		}
		if from < window.End {
			yield(Span[T]{from, window.End})
		}
	}
}

// Day and Minute count from the start of a Monday.
type (
	Day    int
	Minute int
	Slot   = Span[Minute]
)

const minutesInDay = 24 * 60

func (d Day) At(m Minute) Minute { return Minute(d)*minutesInDay + m }
func (d Day) IsWorking() bool    { return d%7 < 5 }

type Event struct {
	Days    Span[Day]
	Every   Day
	Hours   Slot
	Skipped Set[Day]
}

func (e Event) Occurrences(within Span[Day]) iter.Seq[Slot] {
	days := func(yield func(Day) bool) {
		for d := e.Days.Start; d < min(e.Days.End, within.End); d += e.Every {
			if d >= within.Start && !yield(d) {
				return
			}
		}
	}
	held := Filter(days, func(d Day) bool { return !e.Skipped.Has(d) })
	return Map(held, func(d Day) Slot { return Slot{d.At(e.Hours.Start), d.At(e.Hours.End)} })
}

type Calendar struct {
	Name   string
	Events []Event
}

func (c *Calendar) Busy(days Span[Day]) iter.Seq[Slot] {
	current := Filter(slices.Values(c.Events), func(e Event) bool { return e.Days.Overlaps(days) })
	return FlatMap(current, func(e Event) iter.Seq[Slot] { return e.Occurrences(days) })
}

func (c *Calendar) Book(s Slot) {
	day := Day(s.Start / minutesInDay)
	c.Events = append(c.Events, Event{Days: Span[Day]{day, day + 1}, Every: 1, Hours: Slot{s.Start - day.At(0), s.End - day.At(0)}})
}

// openings yields the times in office hours when everyone is free, earliest first.
func openings(people []*Calendar, days Span[Day], length Minute) iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		for d := days.Start; d < days.End; d++ {
			if !d.IsWorking() {
				continue
			}
			busy := FlatMap(slices.Values(people), func(c *Calendar) iter.Seq[Slot] { return c.Busy(Span[Day]{d, d + 1}) })
			for gap := range Gaps(busy, Slot{d.At(9 * 60), d.At(17 * 60)}) {
				for start := gap.Start; start+length <= gap.End; start += 30 {
					if !yield(Slot{start, start + length}) {
						return
					}
				}
			}
		}
	}
}

func schedule(people, rooms []*Calendar, days Span[Day], length Minute) (*Calendar, Slot) {
	for slot := range openings(people, days, length) {
		day := Day(slot.Start / minutesInDay)
		room, ok := First(Filter(slices.Values(rooms), func(room *Calendar) bool {
			_, taken := First(Filter(room.Busy(Span[Day]{day, day + 1}), slot.Overlaps))
			return !taken
		}))
		if ok {
			for _, c := range append(people, room) {
				c.Book(slot)
			}
			return room, slot
		}
	}
	return nil, Slot{}
}

func routine() []Event {
	var events []Event
	for range 4 + work.Below(6) {
		start := Minute(8*60 + 15*work.Below(36))
		e := Event{
			Days:    Span[Day]{Day(work.Below(7)), Day(20 + work.Below(30))},
			Every:   []Day{1, 2, 7, 7, 14}[work.Below(5)],
			Hours:   Slot{start, start + Minute(15+15*work.Below(5))},
			Skipped: Set[Day]{},
		}
		for range work.Below(4) {
			e.Skipped.Add(Day(work.Below(42)))
		}
		events = append(events, e)
	}
	return events
}

func main() {
	booked := map[string]Minute{}
	var waited Minute
	failed := 0
	for range work.Scaled(11) {
		rooms := []*Calendar{{Name: "atrium"}, {Name: "library"}, {Name: "loft"}}
		staff := make([]*Calendar, 50)
		for i := range staff {
			staff[i] = &Calendar{Events: routine()}
		}
		for range 500 {
			invited := Set[int]{}
			for range 2 + work.Below(5) {
				invited.Add(work.Below(len(staff)))
			}
			people := slices.Collect(Map(slices.Values(slices.Sorted(maps.Keys(invited))), func(i int) *Calendar { return staff[i] }))
			from := Day(work.Below(35))
			room, slot := schedule(people, rooms, Span[Day]{from, from + 7}, Minute(30+30*work.Below(3)))
			if room == nil {
				failed++
				continue
			}
			booked[room.Name] += slot.End - slot.Start
			waited += slot.Start - from.At(0)
		}
	}
	fmt.Println(booked)
	fmt.Println(waited/60, "hours waited,", failed, "meetings without a time")
}
