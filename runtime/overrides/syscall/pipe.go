// Pipes, in memory. They never fill up, so writing never suspends; and reading
// a file can suspend only in a program that makes one.

package syscall

import isync "internal/sync"

type pipeEnd interface {
	read(b []byte) (int, error)
	write(b []byte) (int, error)
	close()
}

type pipe struct {
	data    []byte
	closed  bool // whether either end is
	readers isync.Queue
}

type pipeReader struct{ *pipe }
type pipeWriter struct{ *pipe }

// nextPipe is beyond any descriptor of the host's.
var nextPipe = 1 << 24

func Pipe(fd []int) error {
	if len(fd) != 2 {
		return EINVAL
	}
	p := new(pipe)
	fd[0], fd[1] = nextPipe, nextPipe+1
	nextPipe += 2
	fileOf(fd[0]).pipe, fileOf(fd[1]).pipe = pipeReader{p}, pipeWriter{p}
	return nil
}

func (p *pipe) close() {
	p.closed = true
	p.readers.WakeAll()
}

func (pipeReader) write(b []byte) (int, error) { return -1, EBADF }
func (pipeWriter) read(b []byte) (int, error)  { return -1, EBADF }

func (p pipeReader) read(b []byte) (int, error) {
	for len(p.data) == 0 && !p.closed {
		p.readers.Wait("IO wait")
	}
	n := copy(b, p.data)
	p.data = p.data[n:]
	return n, nil
}

func (p pipeWriter) write(b []byte) (int, error) {
	if p.closed {
		return -1, EPIPE
	}
	p.data = append(p.data, b...)
	p.readers.WakeAll()
	return len(b), nil
}
