// What package os takes from the runtime.

package os

import (
	"internal/goscript"
	"internal/poll"
	"syscall"
)

// Args holds the program's name and then its arguments.
var Args = goscript.HostArgs()

// The original sets Args, whether or not the program uses it.
func init() {}

func runtime_args() []string          { return goscript.HostArgs() }
func runtime_beforeExit(exitCode int) {}
func runtime_rand() uint64            { return goscript.Random64() }

// sigpipe exits as a shell would report death by SIGPIPE.
func sigpipe() { goscript.ExitProgram(128 + 13) }

func newFileFromNewFile(fd uintptr, name string) *File {
	if int(fd) < 0 {
		return nil
	}
	return newFile(int(fd), name, kindNewFile, false)
}

// newFile has no poller to join and no finalizer to set.
func newFile(fd int, name string, kind newFileKind, nonBlocking bool) *File {
	f := &file{pfd: poll.FD{Sysfd: fd, IsStream: true, ZeroReadIsEOF: true}, name: name}
	f.stdoutOrErr = fd == 1 || fd == 2
	f.pfd.Init("file", false)
	return &File{f}
}

// WriteString is like Write, for a string.
func (f *File) WriteString(s string) (n int, err error) {
	return f.Write([]byte(s))
}

// Pipe returns two files. What is written to w can be read from r.
func Pipe() (r *File, w *File, err error) {
	var fd [2]int
	if err := syscall.Pipe(fd[:]); err != nil {
		return nil, nil, NewSyscallError("pipe", err)
	}
	return newFile(fd[0], "|0", kindPipe, false), newFile(fd[1], "|1", kindPipe, false), nil
}
