//go:build go1.26

// Inbox composes mail, reads it back with net/mail and the MIME decoders, and sorts it into threads.
package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"hash/adler32"
	"html"
	"io"
	"log"
	"mime"
	"mime/quotedprintable"
	"net/mail"
	"slices"
	"strings"
	"time"

	"bench/internal/work"
)

var people = []mail.Address{
	{Name: "Ada Brook", Address: "ada@example.com"},
	{Name: "Zoë Müller", Address: "zoe@example.org"},
	{Name: "Okafor, Chidi", Address: "chidi.okafor@example.net"},
	{Name: "山田 花子", Address: "hanako@example.com"},
	{Address: "builds+nightly@example.org"},
	{Name: "Tom Reed", Address: "tom@example.net"},
}

var vocabulary = strings.Fields(`please review the attached budget before our meeting on Thursday and send
	your notes to R&D we agreed that a new café menu costs €40 <draft> schedule release thanks for update`)

func sentence(length int) string {
	words := make([]string, length)
	for i := range words {
		words[i] = vocabulary[work.Below(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

func messageID(n int) string { return fmt.Sprintf("<%d@mail.example.com>", n) }

func compose(n int, sent time.Time) ([]byte, error) {
	var b bytes.Buffer
	header := func(name, value string) { fmt.Fprintf(&b, "%s: %s\r\n", name, value) }
	var to []string
	for range 1 + work.Below(3) {
		to = append(to, people[work.Below(len(people))].String())
	}
	header("From", people[work.Below(len(people))].String())
	header("To", strings.Join(to, ",\r\n "))
	header("Date", sent.Format(time.RFC1123Z))
	header("Subject", mime.QEncoding.Encode("utf-8", sentence(5)))
	header("Message-ID", messageID(n))
	if n > 0 && work.Below(3) > 0 {
		header("In-Reply-To", messageID(work.Below(n)))
	}
	header("Content-Type", mime.FormatMediaType("text/plain", map[string]string{"charset": "utf-8", "format": "flowed"}))
	var body io.WriteCloser
	if work.Below(4) == 0 {
		header("Content-Transfer-Encoding", "base64")
		body = base64.NewEncoder(base64.StdEncoding, &b)
	} else {
		header("Content-Transfer-Encoding", "quoted-printable")
		body = quotedprintable.NewWriter(&b)
	}
	b.WriteString("\r\n")
	for range 2 + work.Below(6) {
		if work.Below(3) == 0 {
			fmt.Fprint(body, "> ")
		}
		fmt.Fprintf(body, "%s.\r\n", sentence(8+work.Below(20)))
	}
	if err := body.Close(); err != nil {
		return nil, err
	}
	return b.Bytes(), nil
}

type Message struct {
	ID, Parent    string
	From          *mail.Address
	To            []*mail.Address
	Sent          time.Time
	Subject, Body string
	Replies       []*Message
}

func read(raw []byte) (*Message, error) {
	parsed, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	h := parsed.Header
	m := &Message{ID: h.Get("Message-ID"), Parent: h.Get("In-Reply-To")}
	if m.From, err = mail.ParseAddress(h.Get("From")); err != nil {
		return nil, fmt.Errorf("sender: %w", err)
	}
	if m.To, err = h.AddressList("To"); err != nil {
		return nil, fmt.Errorf("recipients: %w", err)
	}
	if m.Sent, err = h.Date(); err != nil {
		return nil, fmt.Errorf("date: %w", err)
	}
	var decoder mime.WordDecoder
	if m.Subject, err = decoder.DecodeHeader(h.Get("Subject")); err != nil {
		return nil, fmt.Errorf("subject: %w", err)
	}
	kind, params, err := mime.ParseMediaType(h.Get("Content-Type"))
	if err != nil || kind != "text/plain" || !strings.EqualFold(params["charset"], "UTF-8") {
		return nil, fmt.Errorf("unsupported content type %q", h.Get("Content-Type"))
	}
	body := parsed.Body
	switch h.Get("Content-Transfer-Encoding") {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	}
	text, err := io.ReadAll(body)
	m.Body = string(text)
	return m, err
}

// Preview skips quoted lines, which repeat an earlier message.
func (m *Message) Preview() string {
	for line := range strings.Lines(m.Body) {
		if !strings.HasPrefix(line, ">") {
			return fmt.Sprintf("%.60s", strings.TrimSpace(line))
		}
	}
	return ""
}

func (m *Message) Render(w io.Writer) {
	fmt.Fprintf(w, "<li>%s to %d, %s: <b>%s</b> %s<ul>", html.EscapeString(m.From.Name), len(m.To),
		m.Sent.UTC().Format("Jan 2 15:04"), html.EscapeString(m.Subject), html.EscapeString(m.Preview()))
	for _, reply := range m.Replies {
		reply.Render(w)
	}
	io.WriteString(w, "</ul></li>\n")
}

func threads(messages []*Message) []*Message {
	slices.SortStableFunc(messages, func(a, b *Message) int { return a.Sent.Compare(b.Sent) })
	byID := map[string]*Message{}
	var roots []*Message
	for _, m := range messages {
		if parent, ok := byID[m.Parent]; ok {
			parent.Replies = append(parent.Replies, m)
		} else {
			roots = append(roots, m)
		}
		byID[m.ID] = m
	}
	return roots
}

func main() {
	zones := []*time.Location{time.UTC, time.FixedZone("", 9*3600), time.FixedZone("", -5*3600)}
	start := time.Date(2024, time.March, 1, 8, 0, 0, 0, time.UTC)
	page := adler32.New()
	size, count := 0, 0
	for range work.Scaled(20) {
		var messages []*Message
		for n := range 250 {
			sent := start.Add(time.Duration(n*20+work.Below(120)) * time.Minute)
			raw, err := compose(n, sent.In(zones[n%len(zones)]))
			if err != nil {
				log.Fatal(err)
			}
			m, err := read(raw)
			if err != nil {
				log.Fatal(err)
			}
			size += len(m.Body)
			messages = append(messages, m)
		}
		for _, root := range threads(messages) {
			root.Render(page)
			count++
		}
	}
	fmt.Printf("%d threads, %d bytes of text, %08x\n", count, size, page.Sum32())
}
