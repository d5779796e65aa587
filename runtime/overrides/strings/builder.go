// Builder, on the host's own joining of strings, which copies nothing.

//goscript:replace-file builder.go

package strings

import "internal/goscript"

// A Builder makes a string from pieces. The zero value is empty. One that has
// been written to must not be copied.
type Builder struct {
	addr     *Builder // to detect a copy
	done     string   // full chunks, which come before text
	text     string
	reserved int

	// Single bytes wait here, the last one highest, as a join costs as much for
	// one as for six. They come after text.
	older, newer int32
	waiting      int
}

const mostWaiting = 6

func (b *Builder) Len() int { return len(b.done) + len(b.text) + b.waiting }
func (b *Builder) Cap() int { return max(b.reserved, b.Len()) }
func (b *Builder) Reset()   { b.addr, b.done, b.text, b.reserved, b.waiting = nil, "", "", 0, 0 }

func (b *Builder) String() string {
	if len(b.done) == 0 {
		return b.withWaiting()
	}
	// Keep the join, so that the host flattens it only once.
	b.done, b.text, b.waiting = b.done+b.withWaiting(), "", 0
	return b.done
}

func (b *Builder) Grow(n int) {
	b.copyCheck()
	if n < 0 {
		panic("strings.Builder.Grow: negative count")
	}
	if n >= 1<<31 {
		// No string is this long. Fail as the allocation would.
		_ = make([]byte, n)
	}
	b.reserved = max(b.reserved, b.Len()+n)
}

func (b *Builder) Write(p []byte) (int, error) {
	b.add(string(p))
	return len(p), nil
}

func (b *Builder) WriteByte(c byte) error {
	b.copyCheck()
	b.older, b.newer = b.older>>8|b.newer&0xff<<16, b.newer>>8|int32(c)<<16
	if b.waiting++; b.waiting == mostWaiting {
		b.text, b.waiting = b.withWaiting(), 0
		b.seal()
	}
	return nil
}

func (b *Builder) WriteRune(r rune) (int, error) {
	if uint32(r) < 0x80 {
		return 1, b.WriteByte(byte(r))
	}
	s := string(r)
	b.add(s)
	return len(s), nil
}

func (b *Builder) WriteString(s string) (int, error) {
	b.add(s)
	return len(s), nil
}

func (b *Builder) add(s string) {
	b.copyCheck()
	b.text, b.waiting = goscript.ExtendString(b.withWaiting(), s), 0
	b.seal()
}

func (b *Builder) withWaiting() string {
	if b.waiting == 0 {
		return b.text
	}
	return goscript.ExtendString(b.text, goscript.LastBytes(b.older, b.newer, b.waiting))
}

func (b *Builder) seal() {
	if goscript.SealChunk(b.text) {
		b.done, b.text = b.done+b.text, ""
	}
}

func (b *Builder) copyCheck() {
	if b.addr == b {
		return
	}
	if b.addr != nil {
		panic("strings: illegal use of non-zero Builder copied by value")
	}
	b.addr = b
}
