// Writing to a Buffer, without a slice for each write or arithmetic on the
// greatest int, which is a bigint in JavaScript.

package bytes

// WriteString adds s, and never fails.
func (b *Buffer) WriteString(s string) (int, error) {
	b.makeRoom(len(s))
	b.buf = append(b.buf, s...)
	return len(s), nil
}

// Write adds p, and never fails.
func (b *Buffer) Write(p []byte) (int, error) {
	b.makeRoom(len(p))
	b.buf = append(b.buf, p...)
	return len(p), nil
}

// WriteByte adds c, and never fails.
func (b *Buffer) WriteByte(c byte) error {
	b.makeRoom(1)
	b.buf = append(b.buf, c)
	return nil
}

func (b *Buffer) makeRoom(n int) {
	b.lastRead = opInvalid
	if n > cap(b.buf)-len(b.buf) {
		end := b.grow(n)
		b.buf = b.buf[:end]
	}
}

// grow lengthens the buffer by n bytes, and returns where they start. The
// capacities are those that Go gives.
func (b *Buffer) grow(n int) int {
	unread := b.Len()
	if unread == 0 && b.off > 0 {
		b.Reset()
	}
	switch {
	case n <= cap(b.buf)-len(b.buf):
	case b.buf == nil && n <= smallBufferSize:
		b.buf = make([]byte, 0, smallBufferSize)
	case n <= cap(b.buf)/2-unread:
		b.buf, b.off = append(b.buf[:0], b.buf[b.off:]...), 0
	case n >= 1<<52:
		panic(ErrTooLarge)
	default:
		b.buf, b.off = growSlice(b.buf[b.off:], b.off+n), 0
	}
	start := len(b.buf)
	b.buf = b.buf[:start+n]
	return start
}
