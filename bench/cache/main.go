// Cache keeps the most recently used entries in a map and a container/list, under a mutex.
package main

import (
	"container/list"
	"fmt"
	"strconv"
	"sync"

	"bench/internal/work"
)

type entry struct {
	key   string
	value []byte
}

type cache struct {
	mu      sync.Mutex
	limit   int
	order   *list.List
	entries map[string]*list.Element
}

func (c *cache) get(key string) ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, ok := c.entries[key]
	if !ok {
		return nil, false
	}
	c.order.MoveToFront(element)
	return element.Value.(*entry).value, true
}

func (c *cache) put(key string, value []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[key] = c.order.PushFront(&entry{key, value})
	if c.order.Len() > c.limit {
		delete(c.entries, c.order.Remove(c.order.Back()).(*entry).key)
	}
}

func main() {
	c := &cache{limit: 5000, order: list.New(), entries: map[string]*list.Element{}}
	hits, bytes := 0, 0
	for i, n := 0, work.Scaled(1200000); i < n; i++ {
		key := "user:" + strconv.Itoa(work.Below(1+work.Below(20000)))
		if value, ok := c.get(key); ok {
			hits++
			bytes += len(value)
		} else {
			c.put(key, []byte(key+"/profile"))
		}
	}
	fmt.Println(hits, bytes)
}
