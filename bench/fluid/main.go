//go:build go1.26

// Fluid simulates smoke that rises in a closed box, and specks of dust that drift with it.
package main

import (
	"fmt"
	"math"

	"bench/internal/work"
)

const (
	width, height = 64, 96
	dt            = 0.1
	sweeps        = 12
	// The flow is viscous enough that errors of rounding die out before they reach the printed digits.
	viscosity = 1.5
	diffusion = 0.2
	buoyancy  = 0.4
)

// A Field has a border of one cell. The signs say how it is mirrored in the walls.
type Field struct {
	cells        []float64
	signX, signY float64
}

func NewField(signX, signY float64) *Field {
	return &Field{make([]float64, (width+2)*(height+2)), signX, signY}
}

func (f *Field) At(x, y int) float64     { return f.cells[y*(width+2)+x] }
func (f *Field) Set(x, y int, v float64) { f.cells[y*(width+2)+x] = v }
func (f *Field) Add(x, y int, v float64) { f.cells[y*(width+2)+x] += v }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }

func (f *Field) Sample(x, y float64) float64 {
	x, y = clamp(x, 0.5, width+0.5), clamp(y, 0.5, height+0.5)
	i, j := int(x), int(y)
	s, t := x-float64(i), y-float64(j)
	return lerp(lerp(f.At(i, j), f.At(i+1, j), s), lerp(f.At(i, j+1), f.At(i+1, j+1), s), t)
}

func (f *Field) mirror() {
	for y := 1; y <= height; y++ {
		f.Set(0, y, f.signX*f.At(1, y))
		f.Set(width+1, y, f.signX*f.At(width, y))
	}
	for x := range width + 2 {
		f.Set(x, 0, f.signY*f.At(x, 1))
		f.Set(x, height+1, f.signY*f.At(x, height))
	}
}

// relax solves c*f - a*(sum of neighbors) = source, by Gauss-Seidel sweeps.
func (f *Field) relax(source *Field, a, c float64) {
	for range sweeps {
		for y := 1; y <= height; y++ {
			for x := 1; x <= width; x++ {
				around := f.At(x-1, y) + f.At(x+1, y) + f.At(x, y-1) + f.At(x, y+1)
				f.Set(x, y, (source.At(x, y)+a*around)/c)
			}
		}
		f.mirror()
	}
}

type Speck struct{ X, Y float64 }

type Box struct {
	u, v, smoke       *Field
	pressure, scratch *Field
	dust              []Speck
}

func (b *Box) diffuse(f *Field, rate float64) {
	copy(b.scratch.cells, f.cells)
	f.relax(b.scratch, rate*dt, 1+4*rate*dt)
}

// advected traces each cell back along the flow, which is stable for any step.
func (b *Box) advected(f *Field) *Field {
	next := NewField(f.signX, f.signY)
	for y := 1; y <= height; y++ {
		for x := 1; x <= width; x++ {
			next.Set(x, y, f.Sample(float64(x)-dt*b.u.At(x, y), float64(y)-dt*b.v.At(x, y)))
		}
	}
	next.mirror()
	return next
}

// project removes the part of the flow that would compress the air.
func (b *Box) project() {
	for y := 1; y <= height; y++ {
		for x := 1; x <= width; x++ {
			b.scratch.Set(x, y, (b.u.At(x-1, y)-b.u.At(x+1, y)+b.v.At(x, y-1)-b.v.At(x, y+1))/2)
		}
	}
	clear(b.pressure.cells)
	b.pressure.relax(b.scratch, 1, 4)
	for y := 1; y <= height; y++ {
		for x := 1; x <= width; x++ {
			b.u.Add(x, y, (b.pressure.At(x-1, y)-b.pressure.At(x+1, y))/2)
			b.v.Add(x, y, (b.pressure.At(x, y-1)-b.pressure.At(x, y+1))/2)
		}
	}
	b.u.mirror()
	b.v.mirror()
}

func (b *Box) Step() {
	for y := 1; y <= height; y++ {
		for x := 1; x <= width; x++ {
			if dx, dy := x-width/3, y-12; dx*dx+dy*dy < 36 {
				b.smoke.Add(x, y, 2*dt)
			}
			b.smoke.Set(x, y, 0.99*b.smoke.At(x, y))
			b.v.Add(x, y, buoyancy*dt*b.smoke.At(x, y))
		}
	}
	b.diffuse(b.u, viscosity)
	b.diffuse(b.v, viscosity)
	b.u, b.v = b.advected(b.u), b.advected(b.v)
	b.project()
	b.diffuse(b.smoke, diffusion)
	b.smoke = b.advected(b.smoke)
	for i, s := range b.dust {
		b.dust[i] = Speck{
			clamp(s.X+dt*b.u.Sample(s.X, s.Y), 1, width),
			clamp(s.Y+dt*b.v.Sample(s.X, s.Y), 1, height),
		}
	}
}

func main() {
	box := Box{u: NewField(-1, 1), v: NewField(1, -1), smoke: NewField(1, 1), pressure: NewField(1, 1), scratch: NewField(1, 1)}
	// Clean air would decay through subnormal numbers, which are slow on some processors.
	for i := range box.smoke.cells {
		box.smoke.cells[i] = float64(1+work.Below(100)) / 10000
	}
	for range 3000 {
		box.dust = append(box.dust, Speck{float64(1 + work.Below(width)), float64(1 + work.Below(height))})
	}
	for range work.Scaled(55) {
		box.Step()
	}
	var smoke, fastest, altitude float64
	for y := 1; y <= height; y++ {
		for x := 1; x <= width; x++ {
			u, v := box.u.At(x, y), box.v.At(x, y)
			smoke += box.smoke.At(x, y)
			fastest = max(fastest, math.Sqrt(u*u+v*v))
		}
	}
	for _, s := range box.dust {
		altitude += s.Y
	}
	fmt.Printf("smoke %.2f, top speed %.4f, dust at %.4f\n", smoke, fastest, altitude/float64(len(box.dust)))
}
