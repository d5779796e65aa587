//go:build go1.26

// Uploads checks signed multipart forms, packs their files into a tar archive, and logs each with log/slog.
package main

import (
	"archive/tar"
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"log"
	"log/slog"
	"mime"
	"mime/multipart"
	"path"
	"strings"
	"time"

	"bench/internal/work"
)

const maxFileSize = 2000

var (
	secret       = []byte("benchmark")
	errSignature = errors.New("bad signature")
)

type Request struct {
	User, Signature, ContentType string
	Received                     time.Time
	Body                         bytes.Buffer
}

func sign(user string) string {
	mac := hmac.New(sha256.New, secret)
	io.WriteString(mac, user)
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func newRequest(now time.Time) *Request {
	names := []string{"notes.txt", "report 2024.csv", "résumé.md", "index.html", "setup.exe", "data.json"}
	r := &Request{User: fmt.Sprint("user", work.Below(500)), Received: now}
	if work.Below(25) > 0 {
		r.Signature = sign(r.User)
	}
	form := multipart.NewWriter(&r.Body)
	// The default boundary is random.
	check(form.SetBoundary(fmt.Sprintf("----Form%08x", work.Below(1<<30))))
	r.ContentType = form.FormDataContentType()
	check(form.WriteField("folder", fmt.Sprintf("projects/%d", work.Below(40))))
	for range 1 + work.Below(4) {
		file, err := form.CreateFormFile("file", names[work.Below(len(names))])
		check(err)
		_, err = io.WriteString(file, strings.Repeat("A line of text from "+r.User+".\r\n", 1+work.Below(75)))
		check(err)
	}
	check(form.Close())
	return r
}

type Server struct {
	archive *tar.Writer
	log     *slog.Logger
}

func (s *Server) Handle(r *Request) error {
	if !hmac.Equal([]byte(r.Signature), []byte(sign(r.User))) {
		return errSignature
	}
	_, params, err := mime.ParseMediaType(r.ContentType)
	if err != nil {
		return fmt.Errorf("content type: %w", err)
	}
	logger := s.log.With("user", r.User)
	form := multipart.NewReader(&r.Body, params["boundary"])
	folder := ""
	for {
		part, err := form.NextPart()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		data, err := io.ReadAll(io.LimitReader(part, maxFileSize+1))
		if err != nil {
			return err
		}
		switch name := part.FileName(); {
		case part.FormName() == "folder":
			folder = string(data)
		case len(data) > maxFileSize || path.Ext(name) == ".exe":
			logger.Warn("skipped", "file", name)
		default:
			if err := s.store(r, path.Join(r.User, folder, name), data); err != nil {
				return fmt.Errorf("store %s: %w", name, err)
			}
			logger.Info("stored", slog.Group("file", "name", name, "size", len(data)), "received", r.Received)
		}
	}
}

func (s *Server) store(r *Request, name string, data []byte) error {
	header := &tar.Header{Name: name, Mode: 0o644, Size: int64(len(data)), Uname: r.User, ModTime: r.Received}
	if err := s.archive.WriteHeader(header); err != nil {
		return err
	}
	_, err := s.archive.Write(data)
	return err
}

func tally(archive io.Reader, sizes map[string]int64) error {
	for r := tar.NewReader(archive); ; {
		header, err := r.Next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		sizes[path.Ext(header.Name)] += header.Size
	}
}

// withoutClock keeps the log the same from run to run.
func withoutClock(_ []string, a slog.Attr) slog.Attr {
	if a.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return a
}

func main() {
	journal := crc32.NewIEEE()
	logger := slog.New(slog.NewJSONHandler(journal, &slog.HandlerOptions{ReplaceAttr: withoutClock}))
	now := time.Date(2024, time.March, 1, 9, 0, 0, 0, time.UTC)
	sizes := map[string]int64{}
	for range work.Scaled(48) {
		var archive bytes.Buffer
		server := Server{tar.NewWriter(&archive), logger}
		for range 80 {
			now = now.Add(time.Duration(work.Below(90)) * time.Second)
			r := newRequest(now)
			if err := server.Handle(r); err != nil {
				logger.Error("refused", "user", r.User, "error", err)
			}
		}
		check(server.archive.Close())
		check(tally(&archive, sizes))
	}
	fmt.Println(sizes)
	fmt.Printf("log %08x\n", journal.Sum32())
}
