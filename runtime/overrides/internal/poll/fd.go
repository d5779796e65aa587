// Descriptors without locks: a host call finishes before another can start.

//goscript:replace-file fd_mutex.go

package poll

import (
	"io"
	"syscall"
)

// An FD is a host descriptor. Only the fields that package os sets are used.
type FD struct {
	Sysfd int
	SysFile
	IsStream      bool
	ZeroReadIsEOF bool

	pd         pollDesc
	closed     bool
	isFile     bool
	isBlocking uint32
}

func (fd *FD) Init(net string, pollable bool) error {
	fd.isFile = net == "file"
	return nil
}

func (fd *FD) Close() error {
	if fd.closed {
		return errClosing(fd.isFile)
	}
	fd.closed = true
	return fd.destroy()
}

func (fd *FD) destroy() error {
	sysfd := fd.Sysfd
	fd.Sysfd = -1
	return CloseFunc(sysfd)
}

func (fd *FD) Write(p []byte) (written int, err error) {
	if fd.closed {
		return 0, errClosing(fd.isFile)
	}
	for written < len(p) {
		n, err := syscall.Write(fd.Sysfd, p[written:])
		if err != nil {
			return written, err
		}
		if n == 0 {
			return written, io.ErrUnexpectedEOF
		}
		written += n
	}
	return written, nil
}

func (fd *FD) incref() error {
	if fd.closed {
		return errClosing(fd.isFile)
	}
	return nil
}

func (fd *FD) decref() error        { return nil }
func (fd *FD) readLock() error      { return fd.incref() }
func (fd *FD) readUnlock()          {}
func (fd *FD) writeLock() error     { return fd.incref() }
func (fd *FD) writeUnlock()         {}
func (fd *FD) readWriteLock() error { return fd.incref() }
func (fd *FD) readWriteUnlock()     {}
func (fd *FD) closing() bool        { return fd.closed }
