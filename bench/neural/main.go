//go:build go1.26

// Neural trains a small network to read noisy digits, by gradient descent with momentum.
//
// Products are converted before they are added, which stops Go from fusing the two operations.
package main

import (
	"fmt"
	"math"
	"slices"

	"bench/internal/work"
)

func uniform() float64 { return float64(work.Below(2001)-1000) / 1000 }

type Layer interface {
	Forward(input []float64) []float64
	// Backward turns the gradient of the last output into that of the last input.
	Backward(gradient []float64) []float64
	Update(rate float64)
}

type Parameters struct {
	Values, Gradient, Velocity []float64
}

func NewParameters(n int, scale float64) Parameters {
	p := Parameters{make([]float64, n), make([]float64, n), make([]float64, n)}
	for i := range p.Values {
		p.Values[i] = uniform() * scale
	}
	return p
}

func (p *Parameters) Step(rate float64) {
	const momentum = 0.9
	for i, g := range p.Gradient {
		p.Velocity[i] = float64(momentum*p.Velocity[i]) - float64(rate*g)
		p.Values[i] += p.Velocity[i]
	}
	clear(p.Gradient)
}

type Dense struct {
	weights []Parameters // a row for each output
	bias    Parameters
	input   []float64
}

func NewDense(inputs, outputs int) *Dense {
	d := &Dense{bias: NewParameters(outputs, 0.01)}
	for range outputs {
		d.weights = append(d.weights, NewParameters(inputs, math.Sqrt(3/float64(inputs))))
	}
	return d
}

func (d *Dense) Forward(input []float64) []float64 {
	d.input = input
	output := slices.Clone(d.bias.Values)
	for i, row := range d.weights {
		for j, w := range row.Values {
			output[i] += float64(w * input[j])
		}
	}
	return output
}

func (d *Dense) Backward(gradient []float64) []float64 {
	back := make([]float64, len(d.input))
	for i, g := range gradient {
		d.bias.Gradient[i] += g
		row := &d.weights[i]
		for j, x := range d.input {
			row.Gradient[j] += float64(g * x)
			back[j] += float64(g * row.Values[j])
		}
	}
	return back
}

func (d *Dense) Update(rate float64) {
	d.bias.Step(rate)
	for i := range d.weights {
		d.weights[i].Step(rate)
	}
}

type Softsign struct{ input []float64 }

func (s *Softsign) Forward(input []float64) []float64 {
	s.input = input
	output := make([]float64, len(input))
	for i, x := range input {
		output[i] = x / (1 + math.Abs(x))
	}
	return output
}

func (s *Softsign) Backward(gradient []float64) []float64 {
	for i, x := range s.input {
		d := 1 + math.Abs(x)
		gradient[i] /= d * d
	}
	return gradient
}

func (*Softsign) Update(float64) {}

type Sample struct {
	Pixels []float64
	Digit  int
}

type Network []Layer

func (n Network) Predict(values []float64) []float64 {
	for _, layer := range n {
		values = layer.Forward(values)
	}
	return values
}

// Train takes one step, and returns the squared error before it.
func (n Network) Train(batch []Sample, rate float64) (loss float64) {
	for _, s := range batch {
		gradient := n.Predict(s.Pixels)
		gradient[s.Digit]--
		for _, g := range gradient {
			loss += float64(g * g)
		}
		for i := len(n) - 1; i >= 0; i-- {
			gradient = n[i].Backward(gradient)
		}
	}
	for _, layer := range n {
		layer.Update(rate / float64(len(batch)))
	}
	return loss
}

const side = 7

var font = []string{
	"###  #  ### ### # # ### ### ### ### ###",
	"# # ##    #   # # # #   #     # # # # #",
	"# #  #  ###  ## ### ### ###  #  ### ###",
	"# #  #  #     #   #   # # #  #  # #   #",
	"### ### ### ###   # ### ###  #  ### ###",
}

func draw(count int) []Sample {
	samples := make([]Sample, count)
	for i := range samples {
		s := Sample{Pixels: make([]float64, side*side), Digit: work.Below(10)}
		for p := range s.Pixels {
			s.Pixels[p] = uniform() / 5
		}
		left, top := 1+work.Below(3), work.Below(2)
		for y, row := range font {
			for x, c := range row[s.Digit*4:][:3] {
				if c == '#' {
					s.Pixels[(top+y)*side+left+x]++
				}
			}
		}
		samples[i] = s
	}
	return samples
}

func main() {
	network := Network{NewDense(side*side, 40), &Softsign{}, NewDense(40, 24), &Softsign{}, NewDense(24, 10)}
	training, test := draw(800), draw(500)
	var loss float64
	for range work.Scaled(17) {
		loss = 0
		for batch := range slices.Chunk(training, 16) {
			loss += network.Train(batch, 0.1)
		}
	}
	var misread [10]int
	for _, s := range test {
		scores := network.Predict(s.Pixels)
		if slices.Index(scores, slices.Max(scores)) != s.Digit {
			misread[s.Digit]++
		}
	}
	fmt.Printf("loss %.6f\n", loss/float64(len(training)))
	fmt.Println("misread", misread, "of", len(test))
}
