//go:build go1.26

// Transit plans journeys over a timetable, in rounds that each allow one more ride.
package main

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"bench/internal/work"
)

const (
	side     = 30 // the stops form a square grid
	maxRides = 5
	never    = Clock(math.MaxInt32)
)

// Clock counts seconds from midnight.
type Clock int

func (c Clock) String() string { return fmt.Sprintf("%02d:%02d", c/3600, c/60%60) }

type StopID int

// A Route's trips never overtake each other, so they are sorted at every stop.
type Route struct {
	Name  string
	Stops []StopID
	Trips [][]Clock
}

func (r *Route) nextTrip(position int, after Clock) []Clock {
	i := sort.Search(len(r.Trips), func(i int) bool { return r.Trips[i][position] >= after })
	if i == len(r.Trips) {
		return nil
	}
	return r.Trips[i]
}

type Call struct{ Route, Position int }

type Footpath struct {
	To   StopID
	Time Clock
}

type Stop struct {
	Calls     []Call
	Footpaths []Footpath
}

type Network struct {
	Stops  []Stop
	Routes []*Route
}

// A Leg without a route is a walk.
type Leg struct {
	Route    *Route
	To       StopID
	Arrival  Clock
	Previous *Leg
}

// Plan returns the legs of the journey that arrives first, or nil if there is none.
func (n *Network) Plan(from, to StopID, departure Clock) []Leg {
	best := make([]*Leg, len(n.Stops))
	arrival := func(s StopID) Clock {
		if best[s] == nil {
			return never
		}
		return best[s].Arrival
	}
	var marked []StopID
	isMarked := make([]bool, len(n.Stops))
	improve := func(route *Route, stop StopID, at Clock, previous *Leg) {
		if at >= min(arrival(stop), arrival(to)) {
			return
		}
		best[stop] = &Leg{route, stop, at, previous}
		if !isMarked[stop] {
			isMarked[stop] = true
			marked = append(marked, stop)
		}
	}
	improve(nil, from, departure, nil)
	for round := 0; round < maxRides && len(marked) > 0; round++ {
		for _, s := range marked {
			for _, path := range n.Stops[s].Footpaths {
				improve(nil, path.To, best[s].Arrival+path.Time, best[s])
			}
		}
		// Each route is scanned once, from the first stop that improved.
		first := slices.Repeat([]int{math.MaxInt32}, len(n.Routes))
		for _, s := range marked {
			for _, call := range n.Stops[s].Calls {
				first[call.Route] = min(first[call.Route], call.Position)
			}
		}
		marked = marked[:0]
		clear(isMarked)
		reached := slices.Clone(best)
		for r, route := range n.Routes {
			var trip []Clock
			var boarded *Leg
			for i := first[r]; i < len(route.Stops); i++ {
				stop := route.Stops[i]
				if trip != nil {
					improve(route, stop, trip[i], boarded)
				}
				if leg := reached[stop]; leg != nil && (trip == nil || leg.Arrival < trip[i]) {
					if next := route.nextTrip(i, leg.Arrival+60); next != nil && (trip == nil || next[i] < trip[i]) {
						trip, boarded = next, leg
					}
				}
			}
		}
	}
	var legs []Leg
	for leg := best[to]; leg != nil; leg = leg.Previous {
		legs = append(legs, *leg)
	}
	slices.Reverse(legs)
	return legs
}

func (n *Network) addRoute(name string, stops []StopID) {
	route := &Route{Name: name, Stops: stops}
	offsets := make([]Clock, len(stops))
	for i, s := range stops {
		n.Stops[s].Calls = append(n.Stops[s].Calls, Call{len(n.Routes), i})
		if i > 0 {
			offsets[i] = offsets[i-1] + Clock(60+work.Below(120))
		}
	}
	headway := Clock(300 + 60*work.Below(20))
	for start := Clock(5*3600 + work.Below(900)); start < 23*3600; start += headway {
		trip := make([]Clock, len(stops))
		for i, offset := range offsets {
			trip[i] = start + offset
		}
		route.Trips = append(route.Trips, trip)
	}
	n.Routes = append(n.Routes, route)
}

func newNetwork() *Network {
	n := &Network{Stops: make([]Stop, side*side)}
	for line := range 70 {
		var stops []StopID
		across := work.Below(side)
		for along := range side {
			across = min(max(across+work.Below(3)-1, 0), side-1)
			if line%2 == 0 {
				stops = append(stops, StopID(across*side+along))
			} else {
				stops = append(stops, StopID(along*side+across))
			}
		}
		back := slices.Clone(stops)
		slices.Reverse(back)
		n.addRoute(fmt.Sprint(line+1, " out"), stops)
		n.addRoute(fmt.Sprint(line+1, " back"), back)
	}
	for s := range len(n.Stops) - side {
		time := Clock(180 + work.Below(300))
		n.Stops[s].Footpaths = append(n.Stops[s].Footpaths, Footpath{StopID(s + side), time})
		n.Stops[s+side].Footpaths = append(n.Stops[s+side].Footpaths, Footpath{StopID(s), time})
	}
	return n
}

func main() {
	network := newNetwork()
	var total, longest Clock
	var rides [maxRides + 1]int
	unreachable := 0
	for range work.Scaled(540) {
		departure := Clock(6*3600 + work.Below(16*3600))
		legs := network.Plan(StopID(work.Below(side*side)), StopID(work.Below(side*side)), departure)
		if legs == nil {
			unreachable++
			continue
		}
		count := 0
		for _, leg := range legs {
			if leg.Route != nil {
				count++
			}
		}
		rides[count]++
		duration := legs[len(legs)-1].Arrival - departure
		total, longest = total+duration, max(longest, duration)
	}
	fmt.Println("total", total, "longest", longest)
	fmt.Println("by rides", rides, "unreachable", unreachable)
}
