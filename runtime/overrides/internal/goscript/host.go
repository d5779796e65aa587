// Intrinsics for the host. None of them waits for another goroutine.
//
// A status is a count or zero, or else a negated syscall.Errno. A negative
// position means the descriptor's own.

package goscript

// HostPrint writes to standard output. A broken pipe ends the program, and
// other failures are ignored.
func HostPrint(s string)

func HostWriteStandard(fd int, b []byte) (status int)
func HostWrite(fd int, b []byte, position int) (status int)
func HostRead(fd int, b []byte, position int) (status int)
func HostOpen(path string, flags int, mode uint32) (status int)
func HostClose(fd int) (status int)
func HostSync(fd int) (status int)
func HostTruncate(fd int, size int) (status int)

// StatFields is how many values [HostStat] stores: device, inode, mode, links,
// user, group, special device, size, block size, blocks, and the times of
// access, modification and change in nanoseconds.
const StatFields = 13

func HostStat(path string, followLinks bool, out []int64) (status int)
func HostStatOpen(fd int, out []int64) (status int)
func HostReadDir(path string) (names []string, status int)
func HostReadLink(path string) (target string, status int)
func HostWorkingDir() (path string, status int)
func HostChangeDir(path string) (status int)
func HostMakeDir(path string, mode uint32) (status int)
func HostRemoveDir(path string) (status int)
func HostUnlink(path string) (status int)
func HostRename(from, to string) (status int)
func HostLink(target, path string, symbolic bool) (status int)
func HostChangeMode(path string, mode uint32) (status int)
func HostChangeModeOpen(fd int, mode uint32) (status int)
func HostChangeOwner(path string, followLinks bool, uid, gid int) (status int)
func HostChangeOwnerOpen(fd int, uid, gid int) (status int)

// HostSetTimes takes seconds since 1970.
func HostSetTimes(path string, accessed, modified float64) (status int)

//goscript:pure
func HostArgs() []string

// HostEnviron returns the environment, as "name=value".
//
//goscript:pure
func HostEnviron() []string

// HostIdentity returns the "pid", "ppid", "uid", "euid", "gid" or "egid", or -1.
func HostIdentity(name string) int

func HostGroups() []int
func HostUmask(mask int) (previous int)

// HostHeapSize returns the bytes in use, or zero if the host does not say.
func HostHeapSize() int

// HostEntropy fills b with bytes that are fit for cryptography.
func HostEntropy(b []byte)

// Random32 returns bits that are not fit for cryptography.
func Random32() uint32

// Random64 is like [Random32].
func Random64() uint64 {
	return uint64(Random32())<<32 | uint64(Random32())
}

// HostZoneOffset returns how many seconds east of UTC a time zone is, at a time
// in seconds since 1970. The local zone has the empty name.
func HostZoneOffset(zone string, seconds int) (offset int, known bool)

// HostZoneAbbreviation returns a name such as "EST", or nothing.
func HostZoneAbbreviation(zone string, seconds int) string

// HostOnSignal sets or, given nil, removes the handler of a signal such as
// "SIGINT". The handler must not wait.
func HostOnSignal(name string, handler func())
