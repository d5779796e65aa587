package kit

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"example.com/kit/shapes"
)

// Options is only data.
type Options struct {
	// Name is documented.
	Name  string
	Tags  []string
	Limit struct{ Max int }
	Next  *Options
}

var Defaults = Options{Name: "default"}

func Describe(o Options) string  { return fmt.Sprint(o.Name, o.Tags, o.Limit.Max) }
func Copy() Options              { return Defaults }
func Rename(o *Options) *Options { o.Name += "!"; return o }

// A Cache has methods and hidden state.
type Cache struct {
	sync.Mutex
	Hits  int
	items map[string]*Options
}

func NewCache() *Cache { return &Cache{items: map[string]*Options{}} }

// Put returns the cache, for chaining.
func (c *Cache) Put(key string, o *Options) *Cache {
	c.Lock()
	defer c.Unlock()
	c.items[key] = o
	return c
}

func (c *Cache) Get(key string) *Options {
	c.Hits++
	return c.items[key]
}

var ErrNotFound = errors.New("not found")

type ParseError struct {
	Line int
	Err  error
}

func (e *ParseError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *ParseError) Unwrap() error { return e.Err }

func Open(name string) (*Cache, error) {
	switch name {
	case "":
		return nil, ErrNotFound
	case "bad":
		return nil, fmt.Errorf("open: %w", &ParseError{3, ErrNotFound})
	case "both":
		return nil, errors.Join(io.EOF, ErrNotFound)
	}
	return NewCache(), nil
}

func IsNotFound(err error) bool { return errors.Is(err, ErrNotFound) }

var cleanups int

func Explode(index int) int {
	defer func() { cleanups++ }()
	if index < 0 {
		panic("négative")
	}
	return []int{1}[index]
}

func Recurse(n int) int { return Recurse(n+1) + 1 }
func Cleanups() int     { return cleanups }

func Apply(f func(string) (int, error), s string) (int, error) {
	n, err := f(s)
	if err != nil {
		return 0, fmt.Errorf("apply: %w", err)
	}
	return n * 2, nil
}

func Each(f func(int)) { f(1) }

func Adder(n int) func(int) int { return func(m int) int { return n + m } }

func ReadAll(r io.Reader) (string, error) {
	b, err := io.ReadAll(r)
	return string(b), err
}

func Largest(all ...shapes.Shape) shapes.Shape {
	best := all[0]
	for _, s := range all {
		if s.Area() > best.Area() {
			best = s
		}
	}
	return best
}
