// The client, on the host's fetch. A program that listens can be reached only from
// inside, so from then on it uses the in-process network.

//goscript:replace-file roundtrip_js.go

package http

import (
	"context"
	"errors"
	"internal/fakenet"
	"io"
	"net/url"
	"strconv"
	"syscall/js"
)

// RoundTrip sends one request, and returns once the response's header has come.
func (t *Transport) RoundTrip(req *Request) (*Response, error) {
	dials := t.Dial != nil || t.DialContext != nil || t.DialTLS != nil || t.DialTLSContext != nil
	if dials || fakenet.Listening || js.Global().Get("fetch").IsUndefined() {
		return t.roundTrip(req)
	}
	options, err := fetchOptions(req)
	if err != nil {
		return nil, err
	}
	call := &fetchCall{ctx: req.Context(), controller: js.Global().Get("AbortController").New()}
	options.Set("signal", call.controller.Get("signal"))
	target := *req.URL
	target.User = nil // The Client has put it in a header, and fetch would refuse it.
	result, err := call.await(js.Global().Call("fetch", target.String(), options))
	if err != nil {
		return nil, err
	}
	return call.response(req, result), nil
}

// optionHeaders are the headers through which Go's WebAssembly sets options of fetch.
var optionHeaders = map[string]string{
	"js.fetch:credentials": "credentials",
	"js.fetch:mode":        "mode",
	"js.fetch:redirect":    "redirect",
}

// fetchOptions reads and closes the request's body.
func fetchOptions(req *Request) (js.Value, error) {
	defer req.closeBody()
	if scheme := req.URL.Scheme; scheme != "http" && scheme != "https" && !inBrowser() {
		return js.Value{}, badStringError("unsupported protocol scheme", scheme)
	}
	var headers []any
	options := map[string]any{"method": valueOrDefault(req.Method, MethodGet)}
	// A browser hides a redirect that it does not follow. Elsewhere the Client
	// follows it, with its own policy and cookies.
	if !inBrowser() {
		options["redirect"] = "manual"
	}
	for name, values := range req.Header {
		for _, value := range values {
			if option, ok := optionHeaders[name]; ok {
				options[option] = value
			} else {
				headers = append(headers, []any{name, value})
			}
		}
	}
	options["headers"] = headers
	if req.Body != nil {
		data, err := io.ReadAll(req.Body)
		if err != nil {
			return js.Value{}, err
		}
		if len(data) > 0 {
			body := js.Global().Get("Uint8Array").New(len(data))
			js.CopyBytesToJS(body, data)
			options["body"] = body
		}
	}
	return js.ValueOf(options), nil
}

func inBrowser() bool { return js.Global().Get("origin").Truthy() }

// A fetchCall is a request in progress, and then the body of its response.
type fetchCall struct {
	ctx        context.Context
	controller js.Value
	reader     js.Value
	unread     []byte
	err        error
}

// await returns a promise's value. It aborts the call if the context ends first.
func (c *fetchCall) await(promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer receive.Release()
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", receive)
	select {
	case outcome := <-settled:
		if outcome.Get("status").String() == "rejected" {
			return js.Value{}, errors.New("net/http: fetch() failed: " + describeFailure(outcome.Get("reason")))
		}
		return outcome.Get("value"), nil
	case <-c.ctx.Done():
		c.controller.Call("abort")
		<-settled
		return js.Value{}, context.Cause(c.ctx)
	}
}

func describeFailure(reason js.Value) string {
	text := js.Global().Call("String", reason).String()
	if reason.Type() == js.TypeObject && reason.Get("cause").Truthy() {
		text += ": " + js.Global().Call("String", reason.Get("cause")).String()
	}
	return text
}

func (c *fetchCall) response(req *Request, result js.Value) *Response {
	code := result.Get("status").Int()
	resp := &Response{
		Status:     strconv.Itoa(code) + " " + valueOrDefault(result.Get("statusText").String(), StatusText(code)),
		StatusCode: code,
		Proto:      "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header:  Header{},
		Body:    NoBody,
		Request: req,
	}
	pairs := js.Global().Get("Array").Call("from", result.Get("headers"))
	for i := range pairs.Length() {
		resp.Header.Add(pairs.Index(i).Index(0).String(), pairs.Index(i).Index(1).String())
	}
	if body := result.Get("body"); body.Truthy() {
		c.reader, resp.Body, resp.ContentLength = body.Call("getReader"), c, -1
		switch resp.Header.Get("Content-Encoding") {
		case "br", "deflate", "gzip", "zstd": // The host has undone it.
			resp.Header.Del("Content-Encoding")
			resp.Header.Del("Content-Length")
			resp.Uncompressed = true
		}
	}
	if length, err := strconv.ParseUint(resp.Header.Get("Content-Length"), 10, 63); err == nil {
		resp.ContentLength = int64(length)
	}
	if result.Get("redirected").Bool() {
		if final, err := url.Parse(result.Get("url").String()); err == nil {
			resp.Request = req.Clone(c.ctx)
			resp.Request.URL = final
		}
	}
	return resp
}

func (c *fetchCall) Read(p []byte) (int, error) {
	for len(c.unread) == 0 && c.err == nil {
		switch chunk, err := c.await(c.reader.Call("read")); {
		case c.err != nil: // Closed meanwhile.
		case err != nil:
			c.err = err
		case chunk.Get("done").Bool():
			c.err = io.EOF
		default:
			c.unread = make([]byte, chunk.Get("value").Length())
			js.CopyBytesToGo(c.unread, chunk.Get("value"))
		}
	}
	if len(c.unread) == 0 {
		return 0, c.err
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

func (c *fetchCall) Close() error {
	if c.err == nil {
		c.controller.Call("abort")
	}
	c.unread, c.err = nil, errReadOnClosedResBody
	return nil
}
