//go:build go1.26

// Geometry simplifies tracks, wraps them in convex hulls, and finds the places inside with a quadtree.
package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"bench/internal/work"
)

type Point struct{ X, Y float64 }

func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// The conversions round each product, so that no processor fuses it with the sum.
func (p Point) Cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }
func (p Point) Dot(q Point) float64   { return float64(p.X*q.X) + float64(p.Y*q.Y) }
func (p Point) Length() float64       { return math.Sqrt(p.Dot(p)) }

type Rect struct{ Min, Max Point }

func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

func (r Rect) Extend(p Point) Rect {
	return Rect{Point{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Point{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}}
}

type Path []Point

// Simplify drops points by the method of Douglas and Peucker.
func (path Path) Simplify(tolerance float64) Path {
	first, last := path[0], path[len(path)-1]
	chord := last.Sub(first)
	length := chord.Length()
	farthest, distance := 0, tolerance
	for i, p := range path {
		d := p.Sub(first).Length()
		if length > 0 {
			d = math.Abs(chord.Cross(p.Sub(first))) / length
		}
		if d > distance {
			farthest, distance = i, d
		}
	}
	if farthest == 0 {
		return Path{first, last}
	}
	return append(path[:farthest+1].Simplify(tolerance), path[farthest:].Simplify(tolerance)[1:]...)
}

func (path Path) Hull() Polygon {
	points := slices.Clone(path)
	slices.SortFunc(points, func(p, q Point) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) })
	var hull Polygon
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

type Polygon []Point

func (g Polygon) Bounds() Rect {
	r := Rect{g[0], g[0]}
	for _, p := range g[1:] {
		r = r.Extend(p)
	}
	return r
}

func (g Polygon) Area() (area float64) {
	for i, p := range g {
		area += p.Cross(g[(i+1)%len(g)])
	}
	return math.Abs(area) / 2
}

func (g Polygon) Contains(p Point) (inside bool) {
	a := g[len(g)-1]
	for _, b := range g {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}

func (g Polygon) AppendSVG(out []byte) []byte {
	command := byte('M')
	for _, p := range g {
		out = strconv.AppendFloat(append(out, command), p.X, 'f', 1, 64)
		out = strconv.AppendFloat(append(out, ' '), p.Y, 'f', 1, 64)
		command = 'L'
	}
	return append(out, 'Z')
}

type Place struct {
	Point
	Residents int
}

type Quadtree struct {
	Rect
	places   []Place
	children *[4]Quadtree
}

func (t *Quadtree) Insert(p Place) {
	if len(t.places) < 8 {
		t.places = append(t.places, p)
		return
	}
	middle := Point{(t.Min.X + t.Max.X) / 2, (t.Min.Y + t.Max.Y) / 2}
	if t.children == nil {
		t.children = new([4]Quadtree)
		for i, corner := range [...]Point{t.Min, {t.Max.X, t.Min.Y}, {t.Min.X, t.Max.Y}, t.Max} {
			t.children[i].Rect = Rect{middle, middle}.Extend(corner)
		}
	}
	quadrant := 0
	if p.X >= middle.X {
		quadrant++
	}
	if p.Y >= middle.Y {
		quadrant += 2
	}
	t.children[quadrant].Insert(p)
}

func (t *Quadtree) Visit(area Rect, visit func(Place)) {
	if !t.Overlaps(area) {
		return
	}
	for _, p := range t.places {
		if area.Overlaps(Rect{p.Point, p.Point}) {
			visit(p)
		}
	}
	if t.children != nil {
		for i := range t.children {
			t.children[i].Visit(area, visit)
		}
	}
}

func main() {
	anywhere := func() Point { return Point{float64(work.Below(1e6)) / 1000, float64(work.Below(1e6)) / 1000} }
	var kept, residents, text int
	var area float64
	for range work.Scaled(20) {
		tree := &Quadtree{Rect: Rect{Max: Point{1000, 1000}}}
		for range 8000 {
			tree.Insert(Place{anywhere(), work.Below(500)})
		}
		var svg []byte
		for range 100 {
			track := Path{anywhere()}
			for i := range 400 {
				track = append(track, track[i].Sub(Point{float64(work.Below(201)-100) / 10, float64(work.Below(201)-100) / 10}))
			}
			outline := track.Simplify(6)
			hull := outline.Hull()
			tree.Visit(hull.Bounds(), func(p Place) {
				if hull.Contains(p.Point) {
					residents += p.Residents
				}
			})
			kept += len(outline)
			area += math.Round(hull.Area())
			svg = hull.AppendSVG(svg)
		}
		text += len(svg)
	}
	fmt.Printf("%d %d %d %.0f\n", kept, residents, text, area)
}
