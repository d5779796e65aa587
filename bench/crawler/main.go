//go:build go1.26

// Crawler checks the links of a site held in memory, with a pool of goroutines, retries and a shared cache.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"bench/internal/work"
)

var (
	ErrNotFound = errors.New("not found")
	ErrBusy     = errors.New("server busy")
)

type Fetcher interface {
	Fetch(ctx context.Context, address string) (string, error)
}

// A Site fails the first requests for some pages, so the totals do not depend on scheduling.
type Site struct {
	pages       map[string]string
	connections chan struct{}
	requests    atomic.Int64

	mu       sync.Mutex
	failures map[string]int
}

func (s *Site) Fetch(ctx context.Context, address string) (string, error) {
	select {
	case s.connections <- struct{}{}:
		defer func() { <-s.connections }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	s.requests.Add(1)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures[address] > 0 {
		s.failures[address]--
		return "", ErrBusy
	}
	body, ok := s.pages[address]
	if !ok {
		return "", fmt.Errorf("%s: %w", address, ErrNotFound)
	}
	return body, nil
}

type Retrying struct {
	Fetcher
	Attempts int
}

func (r Retrying) Fetch(ctx context.Context, address string) (body string, err error) {
	for range r.Attempts {
		if body, err = r.Fetcher.Fetch(ctx, address); !errors.Is(err, ErrBusy) {
			break
		}
	}
	return body, err
}

type entry struct {
	ready chan struct{}
	body  string
	err   error
}

// A Cache fetches each address once, however many goroutines ask at the same time.
type Cache struct {
	source  Fetcher
	mu      sync.Mutex
	entries map[string]*entry
}

func (c *Cache) Fetch(ctx context.Context, address string) (string, error) {
	c.mu.Lock()
	e, ok := c.entries[address]
	if !ok {
		e = &entry{ready: make(chan struct{})}
		c.entries[address] = e
	}
	c.mu.Unlock()
	if !ok {
		e.body, e.err = c.source.Fetch(ctx, address)
		close(e.ready)
	}
	<-e.ready
	return e.body, e.err
}

func references(base, body, attribute string) []string {
	var found []string
	for _, part := range strings.Split(body, attribute+`="`)[1:] {
		target, _, _ := strings.Cut(part, `"`)
		target, _, _ = strings.Cut(target, "#")
		if !path.IsAbs(target) {
			target = path.Join(path.Dir(base), target)
		}
		found = append(found, target)
	}
	return found
}

type Result struct {
	Links  []string
	Weight int64 // bytes, with images
	Err    error
}

func visit(ctx context.Context, f Fetcher, address string) Result {
	body, err := f.Fetch(ctx, address)
	if err != nil {
		return Result{Err: err}
	}
	var wg sync.WaitGroup
	var images atomic.Int64
	for _, image := range references(address, body, "src") {
		wg.Go(func() {
			if data, err := f.Fetch(ctx, image); err == nil {
				images.Add(int64(len(data)))
			}
		})
	}
	links := references(address, body, "href")
	wg.Wait()
	return Result{Links: links, Weight: int64(len(body)) + images.Load()}
}

type Report struct {
	Pages, Broken, Unavailable int
	Bytes                      int64
}

func (r *Report) Crawl(ctx context.Context, f Fetcher, start string) error {
	jobs, results := make(chan string), make(chan Result, 8)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer close(jobs)
	for range 8 {
		wg.Go(func() {
			for address := range jobs {
				select {
				case results <- visit(ctx, f, address):
				case <-ctx.Done():
				}
			}
		})
	}
	queue, seen := []string{start}, map[string]bool{start: true}
	for active := 0; active > 0 || len(queue) > 0; {
		// A nil channel turns the send off while the queue is empty.
		var send chan<- string
		var next string
		if len(queue) > 0 {
			send, next = jobs, queue[0]
		}
		select {
		case send <- next:
			queue = queue[1:]
			active++
		case result := <-results:
			active--
			r.add(result)
			for _, link := range result.Links {
				if !seen[link] {
					seen[link] = true
					queue = append(queue, link)
				}
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (r *Report) add(result Result) {
	switch {
	case errors.Is(result.Err, ErrNotFound):
		r.Broken++
	case result.Err != nil:
		r.Unavailable++
	default:
		r.Pages++
		r.Bytes += result.Weight
	}
}

const sitePages = 1000

func pageName(n int) string { return fmt.Sprintf("/part%d/page%d.html", n%12, n) }

func newSite() *Site {
	s := &Site{pages: map[string]string{}, connections: make(chan struct{}, 4), failures: map[string]int{}}
	for i := range 100 {
		s.pages[fmt.Sprintf("/images/%d.svg", i)] = strings.Repeat("<g/>", 10+work.Below(200))
	}
	for n := range sitePages {
		var b strings.Builder
		fmt.Fprintf(&b, "<h1>Page %d</h1>\n", n)
		for range 3 + work.Below(8) {
			fmt.Fprintf(&b, "<p>There is more on <a href=\"..%s#top\">this page</a>.</p>\n", pageName(work.Below(sitePages+30)))
		}
		for range work.Below(4) {
			fmt.Fprintf(&b, "<img src=\"/images/%d.svg\">\n", work.Below(100))
		}
		s.pages[pageName(n)] = b.String()
	}
	return s
}

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	site := newSite()
	var report Report
	for range work.Scaled(25) {
		for range 100 {
			site.failures[pageName(1+work.Below(sitePages-1))] = 1 + work.Below(3)
		}
		cache := &Cache{source: Retrying{site, 3}, entries: map[string]*entry{}}
		if err := report.Crawl(ctx, cache, pageName(0)); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%+v\n", report)
	fmt.Println(site.requests.Load(), "requests")
}
