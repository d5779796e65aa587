//go:build go1.26

// Routes parses URLs and hands them, through middleware, to matching handlers.
package main

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"

	"bench/internal/work"
)

type Request struct {
	Context context.Context
	Method  string
	URL     *url.URL
	Params  map[string]string
}

type Response struct {
	Status int
	Body   string
}

type Handler func(*Request) Response

type Router struct {
	literal  map[string]*Router
	wildcard *Router
	param    string
	handlers map[string]Handler
}

func NewRouter() *Router {
	return &Router{literal: map[string]*Router{}, handlers: map[string]Handler{}}
}

func (r *Router) Handle(method, pattern string, handler Handler) {
	for _, segment := range strings.Split(pattern, "/")[1:] {
		if name, ok := strings.CutPrefix(segment, ":"); ok {
			if r.wildcard == nil {
				r.wildcard, r.param = NewRouter(), name
			}
			r = r.wildcard
			continue
		}
		if r.literal[segment] == nil {
			r.literal[segment] = NewRouter()
		}
		r = r.literal[segment]
	}
	r.handlers[method] = handler
}

func (r *Router) Serve(request *Request) Response {
	request.Params = map[string]string{}
	for _, segment := range strings.Split(path.Clean(request.URL.Path), "/")[1:] {
		if next, ok := r.literal[segment]; ok {
			r = next
		} else if r.wildcard != nil {
			request.Params[r.param] = segment
			r = r.wildcard
		} else {
			return Response{404, "not found"}
		}
	}
	if handler, ok := r.handlers[request.Method]; ok {
		return handler(request)
	}
	return Response{405, "method not allowed"}
}

type userKey struct{}

func authenticate(next Handler) Handler {
	return func(request *Request) Response {
		user := request.URL.User.Username()
		if user == "" {
			return Response{401, "who are you?"}
		}
		request.Context = context.WithValue(request.Context, userKey{}, user)
		return next(request)
	}
}

func recoverPanics(next Handler) Handler {
	return func(request *Request) (response Response) {
		defer func() {
			if cause := recover(); cause != nil {
				response = Response{500, fmt.Sprint(cause)}
			}
		}()
		return next(request)
	}
}

func main() {
	router := NewRouter()
	router.Handle("GET", "/search", func(r *Request) Response {
		query := r.URL.Query()
		page, _ := strconv.Atoi(query.Get("page"))
		query.Set("page", strconv.Itoa(page+1))
		return Response{200, "next: /search?" + query.Encode()}
	})
	router.Handle("GET", "/repos/:owner/:repo/issues/:number", func(r *Request) Response {
		if r.Params["number"] == "0" {
			panic("no such issue")
		}
		return Response{200, r.Params["owner"] + "/" + r.Params["repo"] + "#" + r.Params["number"]}
	})
	router.Handle("POST", "/users/:name/follow", authenticate(func(r *Request) Response {
		return Response{201, fmt.Sprintf("%v follows %s", r.Context.Value(userKey{}), r.Params["name"])}
	}))
	serve := recoverPanics(router.Serve)

	samples := []struct{ method, format string }{
		{"GET", "https://example.com/search?q=caf%%C3%%A9+au+lait&sort=new&page=%d"},
		{"GET", "https://example.com/repos/gopher/tools/issues/%d"},
		{"GET", "https://example.com:8443/repos/a%%20b/../c/d/issues/%d#top"},
		{"POST", "https://ann@example.com/users/u%d/follow"},
		{"POST", "https://example.com/users/u%d/follow"},
		{"PUT", "https://example.com/search?page=%d"},
		{"GET", "https://example.com/static/%d.png"},
	}
	statuses, size := map[int]int{}, 0
	for range work.Scaled(170000) {
		sample := samples[work.Below(len(samples))]
		address, err := url.Parse(fmt.Sprintf(sample.format, work.Below(500)))
		if err != nil {
			panic(err)
		}
		response := serve(&Request{Context: context.Background(), Method: sample.method, URL: address})
		statuses[response.Status]++
		size += len(response.Body)
	}
	fmt.Println(statuses, size)
}
