//go:build go1.26

// Checkout simulates the tills of a shop, one event at a time.
package main

import (
	"container/heap"
	"fmt"
	"math/rand"
	"slices"
	"time"

	"bench/internal/work"
)

type Event interface{ Happen(*Shop) }

type scheduled struct {
	at    time.Duration
	event Event
}

type agenda []scheduled

func (a agenda) Len() int           { return len(a) }
func (a agenda) Less(i, j int) bool { return a[i].at < a[j].at }
func (a agenda) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(x any)        { *a = append(*a, x.(scheduled)) }
func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

type Customer struct {
	items  int
	queued time.Duration
}

type Till struct{ line []*Customer }

type Shop struct {
	now    time.Duration
	agenda agenda
	tills  []*Till
	random *rand.Rand
	waits  []time.Duration
}

func (s *Shop) After(delay time.Duration, event Event) {
	heap.Push(&s.agenda, scheduled{s.now + delay, event})
}

func (s *Shop) serve(till *Till) {
	customer := till.line[0]
	s.waits = append(s.waits, s.now-customer.queued)
	s.After(20*time.Second+time.Duration(customer.items)*3*time.Second, departure{till})
}

type arrival struct{}

func (arrival) Happen(s *Shop) {
	customer := &Customer{items: 1 + s.random.Intn(40)}
	s.After(time.Duration(customer.items)*30*time.Second, shopped{customer})
	s.After(time.Duration(s.random.Float64()*float64(15*time.Second)), arrival{})
}

type shopped struct{ customer *Customer }

func (e shopped) Happen(s *Shop) {
	till := slices.MinFunc(s.tills, func(a, b *Till) int { return len(a.line) - len(b.line) })
	e.customer.queued = s.now
	if till.line = append(till.line, e.customer); len(till.line) == 1 {
		s.serve(till)
	}
}

type departure struct{ till *Till }

func (e departure) Happen(s *Shop) {
	if e.till.line = e.till.line[1:]; len(e.till.line) > 0 {
		s.serve(e.till)
	}
}

func main() {
	shop := &Shop{random: rand.New(rand.NewSource(7))}
	for range 12 {
		shop.tills = append(shop.tills, &Till{})
	}
	shop.After(0, arrival{})
	for closing := time.Duration(work.Scaled(500)) * time.Hour; shop.now < closing; {
		next := heap.Pop(&shop.agenda).(scheduled)
		shop.now = next.at
		next.event.Happen(shop)
	}
	slices.Sort(shop.waits)
	served := len(shop.waits)
	fmt.Println(served, shop.waits[served*3/4].Round(time.Millisecond), shop.waits[served*99/100].Round(time.Millisecond))
}
