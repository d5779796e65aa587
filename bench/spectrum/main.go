//go:build go1.26

// Spectrum filters 16-bit audio, and finds the loudest note of each frame.
package main

import (
	"fmt"
	"math"
	"math/cmplx"

	"bench/internal/work"
)

const (
	sampleRate = 44100
	frameSize  = 1024
)

type Biquad struct{ b0, b1, b2, a1, a2, z1, z2 float64 }

func LowPass(cutoff float64) *Biquad {
	sin, cos := math.Sincos(2 * math.Pi * cutoff / sampleRate)
	alpha := sin / math.Sqrt2
	a0 := 1 + alpha
	return &Biquad{b0: (1 - cos) / 2 / a0, b1: (1 - cos) / a0, b2: (1 - cos) / 2 / a0, a1: -2 * cos / a0, a2: (1 - alpha) / a0}
}

func (f *Biquad) Next(x float64) float64 {
	y := f.b0*x + f.z1
	f.z1, f.z2 = f.b1*x-f.a1*y+f.z2, f.b2*x-f.a2*y
	return y
}

// FFT transforms x in place. Its length is a power of two.
func FFT(x []complex128) {
	for i, j := 1, 0; i < len(x); i++ {
		bit := len(x) >> 1
		for ; j&bit != 0; bit >>= 1 {
			j ^= bit
		}
		if j ^= bit; i < j {
			x[i], x[j] = x[j], x[i]
		}
	}
	for size := 2; size <= len(x); size *= 2 {
		step := cmplx.Rect(1, -2*math.Pi/float64(size))
		for start := 0; start < len(x); start += size {
			w := complex(1, 0)
			for k := start; k < start+size/2; k++ {
				even, odd := x[k], w*x[k+size/2]
				x[k], x[k+size/2] = even+odd, even-odd
				w *= step
			}
		}
	}
}

func record(note int) []int16 {
	frequency := 440 * math.Pow(2, float64(note-69)/12)
	samples := make([]int16, 8*frameSize)
	for i := range samples {
		samples[i] = int16(12000*math.Sin(2*math.Pi*frequency*float64(i)/sampleRate)) + int16(work.Below(8000)-4000)
	}
	return samples
}

func loudestNote(frame []float64) int {
	bins := make([]complex128, len(frame))
	for i, sample := range frame {
		bins[i] = complex(sample*(1-math.Cos(2*math.Pi*float64(i)/frameSize))/2, 0)
	}
	FFT(bins)
	best, peak := 0, 0.0
	for i := 1; i < len(bins)/2; i++ {
		if level := cmplx.Abs(bins[i]); level > peak {
			best, peak = i, level
		}
	}
	return 69 + int(math.Round(12*math.Log2(float64(best)*sampleRate/frameSize/440)))
}

func main() {
	filter := LowPass(5000)
	right, frames := 0, 0
	for range work.Scaled(300) {
		note := 60 + work.Below(40)
		var signal []float64
		for _, sample := range record(note) {
			signal = append(signal, filter.Next(float64(sample)/32768))
		}
		for start := 0; start+frameSize <= len(signal); start += frameSize / 2 {
			if frames++; loudestNote(signal[start:start+frameSize]) == note {
				right++
			}
		}
	}
	fmt.Println(right, "of", frames)
}
