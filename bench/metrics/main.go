//go:build go1.26

// Metrics merges time series, and downsamples, smooths and watches them with generic iterators.
package main

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"bench/internal/work"
)

type Number interface{ ~int | ~int64 | ~float64 }

func Map[T, U any](seq iter.Seq[T], f func(T) U) iter.Seq[U] {
	return func(yield func(U) bool) {
		for v := range seq {
			if !yield(f(v)) {
				return
			}
		}
	}
}

func Filter[T any](seq iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for v := range seq {
			if keep(v) && !yield(v) {
				return
			}
		}
	}
}

func Sum[N Number](seq iter.Seq[N]) (sum N) {
	for v := range seq {
		sum += v
	}
	return sum
}

// Pairs yields each value with the one before it.
func Pairs[T any](seq iter.Seq[T]) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) {
		var previous T
		started := false
		for v := range seq {
			if started && !yield(previous, v) {
				return
			}
			previous, started = v, true
		}
	}
}

// Runs groups neighbors with the same key. It reuses the slice that it yields.
func Runs[T any, K comparable](seq iter.Seq[T], key func(T) K) iter.Seq2[K, []T] {
	return func(yield func(K, []T) bool) {
		var run []T
		var current K
		for v := range seq {
			k := key(v)
			if len(run) > 0 && k != current {
				if !yield(current, run) {
					return
				}
				run = run[:0]
			}
			run, current = append(run, v), k
		}
		if len(run) > 0 {
			yield(current, run)
		}
	}
}

// Merge interleaves lists that are each sorted by key.
func Merge[T any, K cmp.Ordered](lists [][]T, key func(T) K) iter.Seq[T] {
	return func(yield func(T) bool) {
		rest := slices.Clone(lists)
		for {
			least := -1
			for i, list := range rest {
				if len(list) > 0 && (least < 0 || key(list[0]) < key(rest[least][0])) {
					least = i
				}
			}
			if least < 0 || !yield(rest[least][0]) {
				return
			}
			rest[least] = rest[least][1:]
		}
	}
}

// A Ring keeps the latest values that were pushed.
type Ring[T any] struct {
	items  []T
	pushed int
}

func NewRing[T any](size int) *Ring[T] { return &Ring[T]{items: make([]T, size)} }

func (r *Ring[T]) Len() int { return min(r.pushed, len(r.items)) }

func (r *Ring[T]) Push(v T) {
	r.items[r.pushed%len(r.items)] = v
	r.pushed++
}

func (r *Ring[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := r.pushed - r.Len(); i < r.pushed; i++ {
			if !yield(r.items[i%len(r.items)]) {
				return
			}
		}
	}
}

type Point[N Number] struct {
	Time  int64
	Value N
}

func timeOf[N Number](p Point[N]) int64 { return p.Time }
func valueOf[N Number](p Point[N]) N    { return p.Value }

func Downsample[N Number](points iter.Seq[Point[N]], step int64, reduce func(iter.Seq[N]) N) iter.Seq[Point[N]] {
	return func(yield func(Point[N]) bool) {
		for start, run := range Runs(points, func(p Point[N]) int64 { return p.Time - p.Time%step }) {
			if !yield(Point[N]{start, reduce(Map(slices.Values(run), valueOf))}) {
				return
			}
		}
	}
}

func Percentile[N Number](percent int) func(iter.Seq[N]) N {
	return func(values iter.Seq[N]) N {
		sorted := slices.Sorted(values)
		return sorted[(len(sorted)-1)*percent/100]
	}
}

func Smooth[N Number](points iter.Seq[Point[N]], size int) iter.Seq[Point[float64]] {
	return func(yield func(Point[float64]) bool) {
		window := NewRing[N](size)
		for p := range points {
			window.Push(p.Value)
			if !yield(Point[float64]{p.Time, float64(Sum(window.All())) / float64(window.Len())}) {
				return
			}
		}
	}
}

// Alerts counts the times that a series rises through the limit.
func Alerts[N Number](points iter.Seq[Point[N]], limit N) (count int) {
	for before, after := range Pairs(points) {
		if before.Value <= limit && after.Value > limit {
			count++
		}
	}
	return count
}

type Bytes int64

// record returns an hour of samples from each of four hosts.
func record[N Number](start int64, sample func() N) [][]Point[N] {
	hosts := make([][]Point[N], 4)
	for i := range hosts {
		for t := start; t < start+3600; t += int64(1 + work.Below(9)) {
			hosts[i] = append(hosts[i], Point[N]{t, sample()})
		}
	}
	return hosts
}

func main() {
	alerts := map[string]int{}
	var traffic Bytes
	var slowest float64
	for hour := range work.Scaled(190) {
		start := 1_700_000_000 + 3600*int64(hour)

		latency := Merge(record(start, func() float64 { return float64(work.Below(200)*work.Below(200)) / 64 }), timeOf)
		tail := slices.Collect(Downsample(latency, 60, Percentile[float64](95)))
		alerts["latency"] += Alerts(Smooth(slices.Values(tail), 5), 430)
		slowest = max(slowest, slices.Max(slices.Collect(Map(slices.Values(tail), valueOf))))

		sent := Merge(record(start, func() Bytes { return Bytes(work.Below(1 << 20)) }), timeOf)
		alerts["traffic"] += Alerts(Smooth(sent, 12), 750_000)
		traffic += Sum(Map(sent, valueOf))

		statuses := Merge(record(start, func() int { return 200 + 100*(work.Below(32)/10) }), timeOf)
		failed := Filter(statuses, func(p Point[int]) bool { return p.Value >= 500 })
		ones := Map(failed, func(p Point[int]) Point[int] { return Point[int]{p.Time, 1} })
		alerts["errors"] += Alerts(Downsample(ones, 30, Sum), 3)
	}
	for _, name := range slices.Sorted(maps.Keys(alerts)) {
		fmt.Println(name, alerts[name])
	}
	fmt.Println(traffic, slowest)
}
