// Files, on synchronous host calls, so that reading and printing never suspend.

//goscript:replace-file fs_js.go

package syscall

import "internal/goscript"

// An openFile holds what the host does not: it can neither seek nor list a
// directory by its descriptor.
type openFile struct {
	path      string // absolute; empty for a descriptor that Open did not make
	appending bool
	position  int
	seeked    bool     // whether position has left the host's own
	entries   []string // what ReadDirent has yet to return
	listed    bool
	pipe      pipeEnd // set if the descriptor is not the host's
}

var openFiles map[int]*openFile

func fileOf(fd int) *openFile {
	if openFiles == nil {
		openFiles = make(map[int]*openFile)
	}
	if openFiles[fd] == nil {
		openFiles[fd] = new(openFile)
	}
	return openFiles[fd]
}

// hostPosition returns where the next transfer goes, as the host takes it.
func (f *openFile) hostPosition() int {
	if f.seeked {
		return f.position
	}
	return -1
}

func (f *openFile) advance(status int) (int, error) {
	f.position += max(status, 0)
	return count(status)
}

func check(status int) error {
	if status < 0 {
		return Errno(-status)
	}
	return nil
}

func count(status int) (int, error) {
	return max(status, -1), check(status)
}

func Open(path string, openmode int, perm uint32) (int, error) {
	fd := goscript.HostOpen(path, openmode, perm)
	if fd >= 0 {
		if path[0] != '/' && (len(path) < 2 || path[1] != ':') {
			dir, _ := goscript.HostWorkingDir()
			path = dir + "/" + path
		}
		*fileOf(fd) = openFile{path: path, appending: openmode&O_APPEND != 0}
	}
	return count(fd)
}

func Close(fd int) error {
	f := openFiles[fd]
	delete(openFiles, fd)
	if f != nil && f.pipe != nil {
		f.pipe.close()
		return nil
	}
	return check(goscript.HostClose(fd))
}

func Read(fd int, b []byte) (int, error) {
	f := fileOf(fd)
	if f.pipe != nil {
		return f.pipe.read(b)
	}
	return f.advance(goscript.HostRead(fd, b, f.hostPosition()))
}

func Write(fd int, b []byte) (int, error) {
	f := openFiles[fd]
	if f == nil && (fd == Stdout || fd == Stderr) {
		return count(goscript.HostWriteStandard(fd, b))
	}
	f = fileOf(fd)
	if f.pipe != nil {
		return f.pipe.write(b)
	}
	if f.appending {
		// The write moves the host's position to the end.
		f.seeked = false
	}
	return f.advance(goscript.HostWrite(fd, b, f.hostPosition()))
}

func Pread(fd int, b []byte, offset int64) (int, error) {
	if offset < 0 {
		return -1, EINVAL
	}
	return count(goscript.HostRead(fd, b, int(offset)))
}

func Pwrite(fd int, b []byte, offset int64) (int, error) {
	if offset < 0 {
		return -1, EINVAL
	}
	return count(goscript.HostWrite(fd, b, int(offset)))
}

func Seek(fd int, offset int64, whence int) (int64, error) {
	var st Stat_t
	if err := Fstat(fd, &st); err != nil {
		return -1, err
	}
	if kind := st.Mode & S_IFMT; kind == S_IFIFO || kind == S_IFSOCK {
		return -1, ESPIPE
	}
	f := fileOf(fd)
	switch {
	case whence == 2, whence == 1 && f.appending && !f.seeked && f.position > 0:
		offset += st.Size
	case whence == 1:
		offset += int64(f.position)
	case whence != 0:
		return -1, EINVAL
	}
	if offset < 0 {
		return -1, EINVAL
	}
	f.position, f.seeked, f.listed = int(offset), true, false
	return offset, nil
}

// ReadDirent stores each entry as a 16-bit length and a name, as Dirent has it.
func ReadDirent(fd int, buf []byte) (int, error) {
	f := fileOf(fd)
	if !f.listed {
		entries, status := goscript.HostReadDir(f.path)
		if status < 0 {
			return count(status)
		}
		f.entries, f.listed = entries, true
	}
	used := 0
	for len(f.entries) > 0 && used+2+len(f.entries[0]) <= len(buf) {
		size := 2 + copy(buf[used+2:], f.entries[0])
		buf[used], buf[used+1] = byte(size), byte(size>>8)
		used += size
		f.entries = f.entries[1:]
	}
	return used, nil
}

type hostStat [goscript.StatFields]int64

func (h *hostStat) store(st *Stat_t, status int) error {
	if status == 0 {
		*st = Stat_t{
			Dev: h[0], Ino: uint64(h[1]), Mode: uint32(h[2]), Nlink: uint32(h[3]), Uid: uint32(h[4]),
			Gid: uint32(h[5]), Rdev: h[6], Size: h[7], Blksize: int32(h[8]), Blocks: int32(h[9]),
		}
		st.Atime, st.AtimeNsec = splitTime(h[10])
		st.Mtime, st.MtimeNsec = splitTime(h[11])
		st.Ctime, st.CtimeNsec = splitTime(h[12])
	}
	return check(status)
}

func splitTime(nanoseconds int64) (sec, nsec int64) {
	ts := NsecToTimespec(nanoseconds)
	return ts.Sec, ts.Nsec
}

func Stat(path string, st *Stat_t) error {
	var h hostStat
	return h.store(st, goscript.HostStat(path, true, h[:]))
}

func Lstat(path string, st *Stat_t) error {
	var h hostStat
	return h.store(st, goscript.HostStat(path, false, h[:]))
}

func Fstat(fd int, st *Stat_t) error {
	if f := openFiles[fd]; f != nil && f.pipe != nil {
		*st = Stat_t{Mode: S_IFIFO | 0o600, Nlink: 1}
		return nil
	}
	var h hostStat
	return h.store(st, goscript.HostStatOpen(fd, h[:]))
}

func UtimesNano(path string, ts []Timespec) error {
	if len(ts) != 2 {
		return EINVAL
	}
	var st Stat_t
	if err := Stat(path, &st); err != nil {
		return err
	}
	seconds := func(t, present Timespec) float64 {
		const unchanged = -2
		if t.Nsec == unchanged {
			t = present
		}
		return float64(t.Sec) + float64(t.Nsec)/1e9
	}
	accessed := seconds(ts[0], Timespec{st.Atime, st.AtimeNsec})
	modified := seconds(ts[1], Timespec{st.Mtime, st.MtimeNsec})
	return check(goscript.HostSetTimes(path, accessed, modified))
}

func Truncate(path string, length int64) error {
	fd, err := Open(path, O_WRONLY, 0)
	if err != nil {
		return err
	}
	err = Ftruncate(fd, length)
	Close(fd)
	return err
}

func Ftruncate(fd int, length int64) error {
	if length < 0 {
		return EINVAL
	}
	return check(goscript.HostTruncate(fd, int(length)))
}

func Getwd() (wd string, err error) {
	wd, status := goscript.HostWorkingDir()
	return wd, check(status)
}

func Getcwd(buf []byte) (n int, err error) {
	wd, err := Getwd()
	return copy(buf, wd), err
}

func Readlink(path string, buf []byte) (n int, err error) {
	target, status := goscript.HostReadLink(path)
	return copy(buf, target), check(status)
}

func Chdir(path string) error              { return check(goscript.HostChangeDir(path)) }
func Fchdir(fd int) error                  { return Chdir(fileOf(fd).path) }
func Mkdir(path string, perm uint32) error { return check(goscript.HostMakeDir(path, perm)) }
func Rmdir(path string) error              { return check(goscript.HostRemoveDir(path)) }
func Unlink(path string) error             { return check(goscript.HostUnlink(path)) }
func Rename(from, to string) error         { return check(goscript.HostRename(from, to)) }
func Link(path, link string) error         { return check(goscript.HostLink(path, link, false)) }
func Symlink(path, link string) error      { return check(goscript.HostLink(path, link, true)) }
func Fsync(fd int) error                   { return check(goscript.HostSync(fd)) }
func Chmod(path string, mode uint32) error { return check(goscript.HostChangeMode(path, mode)) }
func Fchmod(fd int, mode uint32) error     { return check(goscript.HostChangeModeOpen(fd, mode)) }

func Chown(path string, uid, gid int) error {
	return check(goscript.HostChangeOwner(path, true, uid, gid))
}
func Lchown(path string, uid, gid int) error {
	return check(goscript.HostChangeOwner(path, false, uid, gid))
}
func Fchown(fd int, uid, gid int) error { return check(goscript.HostChangeOwnerOpen(fd, uid, gid)) }

// The host cannot duplicate descriptors.

func CloseOnExec(fd int)       {}
func Dup(fd int) (int, error)  { return 0, ENOSYS }
func Dup2(fd, newfd int) error { return ENOSYS }
