// Graph finds shortest paths with container/heap, and components with a union-find.
package main

import (
	"container/heap"
	"fmt"
	"math"

	"bench/internal/work"
)

type edge struct{ to, weight int }

type visit struct{ node, distance int }

type frontier []visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].distance < f[j].distance }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(v any)        { *f = append(*f, v.(visit)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

func shortest(edges [][]edge, from int) []int {
	distance := make([]int, len(edges))
	for i := range distance {
		distance[i] = math.MaxInt
	}
	distance[from] = 0
	pending := &frontier{{from, 0}}
	for pending.Len() > 0 {
		at := heap.Pop(pending).(visit)
		if at.distance > distance[at.node] {
			continue
		}
		for _, e := range edges[at.node] {
			if d := at.distance + e.weight; d < distance[e.to] {
				distance[e.to] = d
				heap.Push(pending, visit{e.to, d})
			}
		}
	}
	return distance
}

func components(edges [][]edge, limit int) int {
	parent := make([]int, len(edges))
	for i := range parent {
		parent[i] = i
	}
	root := func(n int) int {
		for parent[n] != n {
			parent[n] = parent[parent[n]]
			n = parent[n]
		}
		return n
	}
	count := len(edges)
	for from, list := range edges {
		for _, e := range list {
			if a, b := root(from), root(e.to); e.weight < limit && a != b {
				parent[a] = b
				count--
			}
		}
	}
	return count
}

func main() {
	edges := make([][]edge, 20000)
	for i := 0; i < 5*len(edges); i++ {
		from := work.Below(len(edges))
		edges[from] = append(edges[from], edge{work.Below(len(edges)), 1 + work.Below(100)})
	}
	total, parts := 0, 0
	for round, rounds := 0, work.Scaled(30); round < rounds; round++ {
		for _, d := range shortest(edges, round) {
			if d != math.MaxInt {
				total += d
			}
		}
		parts += components(edges, round%40)
	}
	fmt.Println(total, parts)
}
