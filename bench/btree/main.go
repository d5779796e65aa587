//go:build go1.26

// Btree keeps an ordered index, with point lookups and range scans.
package main

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"bench/internal/work"
)

const maxItems = 31

type item[K cmp.Ordered, V any] struct {
	key   K
	value V
}

type node[K cmp.Ordered, V any] struct {
	items    []item[K, V]
	children []*node[K, V]
}

type Tree[K cmp.Ordered, V any] struct {
	root *node[K, V]
	size int
}

func (n *node[K, V]) find(key K) (int, bool) {
	return slices.BinarySearchFunc(n.items, key, func(it item[K, V], key K) int { return cmp.Compare(it.key, key) })
}

func (n *node[K, V]) splitChild(i int) {
	left := n.children[i]
	const middle = maxItems / 2
	right := &node[K, V]{items: slices.Clone(left.items[middle+1:])}
	if left.children != nil {
		right.children = slices.Clone(left.children[middle+1:])
		left.children = left.children[:middle+1]
	}
	n.items = slices.Insert(n.items, i, left.items[middle])
	n.children = slices.Insert(n.children, i+1, right)
	left.items = left.items[:middle]
}

func (t *Tree[K, V]) Put(key K, value V) {
	if t.root == nil {
		t.root = &node[K, V]{}
	}
	if len(t.root.items) == maxItems {
		t.root = &node[K, V]{children: []*node[K, V]{t.root}}
		t.root.splitChild(0)
	}
	for n := t.root; ; {
		i, found := n.find(key)
		switch {
		case found:
			n.items[i].value = value
			return
		case n.children == nil:
			n.items = slices.Insert(n.items, i, item[K, V]{key, value})
			t.size++
			return
		case len(n.children[i].items) == maxItems:
			n.splitChild(i)
		default:
			n = n.children[i]
		}
	}
}

func (t *Tree[K, V]) Get(key K) (value V, ok bool) {
	for n := t.root; n != nil; {
		i, found := n.find(key)
		if found {
			return n.items[i].value, true
		}
		if n.children == nil {
			break
		}
		n = n.children[i]
	}
	return value, false
}

// From yields the entries in order, starting at key.
func (t *Tree[K, V]) From(key K) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { t.root.ascend(key, yield) }
}

func (n *node[K, V]) ascend(from K, yield func(K, V) bool) bool {
	start, _ := n.find(from)
	for i := start; ; i++ {
		if n.children != nil && !n.children[i].ascend(from, yield) {
			return false
		}
		if i == len(n.items) {
			return true
		}
		if !yield(n.items[i].key, n.items[i].value) {
			return false
		}
	}
}

func main() {
	var byName Tree[string, int]
	var byAge Tree[int, string]
	hits, sum := 0, 0
	for i := range work.Scaled(110000) {
		name := "user:" + strconv.Itoa(work.Below(100000))
		byName.Put(name, i)
		byAge.Put(work.Below(50000), name)
		if other, ok := byAge.Get(work.Below(50000)); ok {
			serial, _ := byName.Get(other)
			hits, sum = hits+1, sum+serial
		}
		if i%10 == 0 {
			page := 0
			for _, serial := range byName.From(name) {
				sum += serial
				if page++; page == 50 {
					break
				}
			}
		}
	}
	fmt.Println(byName.size, byAge.size, hits, sum)
}
