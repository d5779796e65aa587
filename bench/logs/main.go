//go:build go1.26

// Logs summarises the access logs of several servers at once, and prints a table of endpoints.
package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"bench/internal/work"
)

type Request struct {
	Time         time.Time
	Client       netip.Addr
	Method, Path string
	Status       int
	Bytes        uint64
	Latency      time.Duration
}

func parseRequest(line string) (r Request, err error) {
	fields := strings.Fields(line)
	if len(fields) < 4 {
		return r, errors.New("short line")
	}
	if r.Time, err = time.Parse(time.RFC3339, fields[0]); err != nil {
		return r, err
	}
	if r.Client, err = netip.ParseAddr(fields[1]); err != nil {
		return r, err
	}
	r.Method, r.Path = fields[2], fields[3]
	for _, field := range fields[4:] {
		key, value, _ := strings.Cut(field, "=")
		switch key {
		case "status":
			r.Status, err = strconv.Atoi(value)
		case "bytes":
			r.Bytes, err = strconv.ParseUint(value, 10, 64)
		case "took":
			r.Latency, err = time.ParseDuration(value)
		}
		if err != nil {
			return r, fmt.Errorf("%s: %w", key, err)
		}
	}
	return r, nil
}

type Endpoint struct{ Method, Pattern string }

func (r Request) Endpoint() Endpoint {
	path, _, _ := strings.Cut(r.Path, "?")
	segments := strings.Split(path, "/")
	for i, s := range segments {
		if s != "" && strings.Trim(s, "0123456789") == "" {
			segments[i] = ":id"
		}
	}
	return Endpoint{r.Method, strings.Join(segments, "/")}
}

type Stats struct {
	Latencies []time.Duration
	Bytes     uint64
	Failures  int
}

type Report struct {
	mu        sync.Mutex
	endpoints map[Endpoint]Stats
	sessions  int
	malformed int
}

var office = netip.MustParsePrefix("192.0.2.0/26")

func (report *Report) add(r Request) {
	report.mu.Lock()
	defer report.mu.Unlock()
	endpoint := r.Endpoint()
	stats := report.endpoints[endpoint]
	stats.Latencies = append(stats.Latencies, r.Latency)
	stats.Bytes += r.Bytes
	if r.Status >= 500 {
		stats.Failures++
	}
	report.endpoints[endpoint] = stats
}

// Read may run for several logs at once. A session ends after five idle minutes on one server.
func (report *Report) Read(source io.Reader) error {
	lastSeen := map[netip.Addr]time.Time{}
	sessions, malformed := 0, 0
	lines := bufio.NewScanner(source)
	for lines.Scan() {
		r, err := parseRequest(lines.Text())
		if err != nil {
			malformed++
			continue
		}
		if office.Contains(r.Client) {
			continue
		}
		if last, ok := lastSeen[r.Client]; !ok || r.Time.Sub(last) > 5*time.Minute {
			sessions++
		}
		lastSeen[r.Client] = r.Time
		report.add(r)
	}
	report.mu.Lock()
	defer report.mu.Unlock()
	report.sessions += sessions
	report.malformed += malformed
	return lines.Err()
}

func (report *Report) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, e := range slices.SortedFunc(maps.Keys(report.endpoints), func(a, b Endpoint) int {
		return strings.Compare(a.Pattern+a.Method, b.Pattern+b.Method)
	}) {
		s := report.endpoints[e]
		slices.Sort(s.Latencies)
		n := len(s.Latencies)
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\t%v\t%v\n", e.Method, e.Pattern, n, s.Failures, s.Bytes, s.Latencies[n/2], s.Latencies[n*99/100])
	}
	fmt.Fprintln(w, report.sessions, "sessions,", report.malformed, "malformed lines")
	return w.Flush()
}

func accessLog(lines int) []byte {
	clients := []string{"192.0.2.%d", "198.51.100.%d", "203.0.113.%d", "2001:db8::%x"}
	requests := []string{"GET /users/%d", "GET /users/%d/orders?page=2", "POST /carts/%d/items", "GET /search?q=%d", "DELETE /carts/%d"}
	statuses := []int{200, 200, 200, 200, 200, 304, 404, 503}
	now := time.Date(2024, time.March, 9, 8, 0, 0, 0, time.UTC)
	var out bytes.Buffer
	for range lines {
		now = now.Add(time.Duration(work.Below(2000)) * time.Millisecond)
		fmt.Fprintf(&out, "%s "+clients[work.Below(len(clients))]+" "+requests[work.Below(len(requests))]+" status=%d bytes=%d took=%v\n",
			now.Format(time.RFC3339), work.Below(260), work.Below(90000), statuses[work.Below(len(statuses))],
			work.Below(200000), time.Duration(work.Below(1+work.Below(900000)))*time.Microsecond)
	}
	return out.Bytes()
}

func main() {
	var files [4][]byte
	for i := range files {
		files[i] = accessLog(work.Scaled(4800))
	}
	report := &Report{endpoints: map[Endpoint]Stats{}}
	for range 8 {
		var group sync.WaitGroup
		for _, file := range files {
			group.Go(func() {
				if err := report.Read(bytes.NewReader(file)); err != nil {
					log.Fatal(err)
				}
			})
		}
		group.Wait()
	}
	if err := report.Print(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
