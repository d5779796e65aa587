//go:build go1.26

// Chat runs a goroutine for each room and two for each client, and fans messages out between them.
package main

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"log"
	"strings"
	"sync"
	"sync/atomic"

	"bench/internal/work"
)

type Message struct {
	Room, From, Text string
	Mentions         []string
}

type post struct {
	message Message
	reply   chan<- error
}

var errSpam = errors.New("message looks like spam")

// A Room's members belong to its goroutine, and so need no lock.
type Room struct {
	name  string
	joins chan *Client
	posts chan post
}

func (r *Room) run(ctx context.Context) {
	var members []*Client
	for {
		select {
		case <-ctx.Done():
			return
		case c := <-r.joins:
			members = append(members, c)
		case p := <-r.posts:
			err := moderate(&p.message)
			if err == nil {
				for _, c := range members {
					if c.name != p.message.From {
						c.inbox <- p.message
					}
				}
			}
			p.reply <- err
		}
	}
}

func moderate(m *Message) error {
	words := strings.Fields(m.Text)
	links := 0
	for i, word := range words {
		if name, ok := strings.CutPrefix(word, "@"); ok {
			m.Mentions = append(m.Mentions, name)
		} else if strings.HasPrefix(word, "www.") {
			links++
		} else if strings.EqualFold(word, "darn") {
			words[i] = strings.Repeat("*", len(word))
		}
	}
	if links > 1 {
		return errSpam
	}
	m.Text = strings.Join(words, " ")
	return nil
}

type Server struct {
	ctx     context.Context
	mu      sync.Mutex
	rooms   map[string]*Room
	running sync.WaitGroup
	refused atomic.Int64
}

// Room starts the room on first use.
func (s *Server) Room(name string) *Room {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, ok := s.rooms[name]
	if !ok {
		r = &Room{name, make(chan *Client), make(chan post, 8)}
		s.rooms[name] = r
		s.running.Go(func() { r.run(s.ctx) })
	}
	return r
}

func (s *Server) Post(m Message) error {
	reply := make(chan error, 1)
	select {
	case s.Room(m.Room).posts <- post{m, reply}:
		return <-reply
	case <-s.ctx.Done():
		return s.ctx.Err()
	}
}

type Client struct {
	name   string
	rooms  []string
	drafts []Message
	inbox  chan Message

	unread    map[string]int
	mentioned int
	sum       uint32
}

func (c *Client) write(s *Server) {
	for _, m := range c.drafts {
		if err := s.Post(m); errors.Is(err, errSpam) {
			s.refused.Add(1)
		} else if err != nil {
			log.Fatal(err)
		}
	}
}

// read adds up checksums, so that the order of arrival does not matter.
func (c *Client) read() {
	for m := range c.inbox {
		c.unread[m.Room]++
		for _, name := range m.Mentions {
			if name == c.name {
				c.mentioned++
			}
		}
		c.sum += crc32.ChecksumIEEE([]byte("#" + m.Room + " <" + m.From + "> " + m.Text))
	}
}

const clientCount = 48

func newClient(id int) *Client {
	topics := strings.Fields("general random design backend frontend support sales hiring releases music travel food")
	words := strings.Fields("ok thanks the build is green again can you review this today lunch at noon Darn ship it www.example.com")
	c := &Client{name: fmt.Sprint("user", id), inbox: make(chan Message, 16), unread: map[string]int{}}
	first := work.Below(len(topics))
	for i := range 1 + work.Below(3) {
		c.rooms = append(c.rooms, topics[(first+5*i)%len(topics)])
	}
	for range 40 {
		var text []string
		if work.Below(4) == 0 {
			text = append(text, fmt.Sprint("@user", work.Below(clientCount)))
		}
		for range 2 + work.Below(12) {
			text = append(text, words[work.Below(len(words))])
		}
		c.drafts = append(c.drafts, Message{Room: c.rooms[work.Below(len(c.rooms))], From: c.name, Text: strings.Join(text, " ")})
	}
	return c
}

func serve(clients []*Client) (refused int64) {
	ctx, cancel := context.WithCancel(context.Background())
	server := &Server{ctx: ctx, rooms: map[string]*Room{}}
	var readers, writers sync.WaitGroup
	// All join before any writes, or what each receives would depend on the scheduler.
	for _, c := range clients {
		for _, name := range c.rooms {
			server.Room(name).joins <- c
		}
		readers.Go(c.read)
	}
	for _, c := range clients {
		writers.Go(func() { c.write(server) })
	}
	writers.Wait()
	cancel()
	server.running.Wait()
	for _, c := range clients {
		close(c.inbox)
	}
	readers.Wait()
	return server.refused.Load()
}

func main() {
	var refused int64
	var sum uint32
	delivered, mentions := 0, 0
	for range work.Scaled(24) {
		var clients []*Client
		for id := range clientCount {
			clients = append(clients, newClient(id))
		}
		refused += serve(clients)
		for _, c := range clients {
			for _, n := range c.unread {
				delivered += n
			}
			mentions += c.mentioned
			sum += c.sum
		}
	}
	fmt.Printf("%d delivered, %d mentions, %d refused, %08x\n", delivered, mentions, refused, sum)
}
