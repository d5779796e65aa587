// The process and its environment.

//goscript:replace-file env_unix.go

package syscall

import (
	"internal/goscript"
	"internal/strconv"
)

func Exit(code int)    { goscript.ExitProgram(code) }
func Getpagesize() int { return 65536 }

func Getpid() int  { return goscript.HostIdentity("pid") }
func Getppid() int { return goscript.HostIdentity("ppid") }
func Getuid() int  { return goscript.HostIdentity("uid") }
func Geteuid() int { return goscript.HostIdentity("euid") }
func Getgid() int  { return goscript.HostIdentity("gid") }
func Getegid() int { return goscript.HostIdentity("egid") }

func Getgroups() (groups []int, err error) { return goscript.HostGroups(), nil }
func Umask(mask int) (oldmask int)         { return goscript.HostUmask(mask) }

// Error uses Linux's wording, so that a program prints what it does natively.
func (e Errno) Error() string {
	switch e {
	case EIO:
		return "input/output error"
	case EBADF:
		return "bad file descriptor"
	case EAGAIN:
		return "resource temporarily unavailable"
	case ENOMEM:
		return "cannot allocate memory"
	case EXDEV:
		return "invalid cross-device link"
	case ELOOP:
		return "too many levels of symbolic links"
	}
	if e >= Errno(len(errorstr)) || errorstr[e] == "" {
		return "errno " + strconv.Itoa(int(e))
	}
	text := errorstr[e]
	if 'a' <= text[1] && text[1] <= 'z' {
		return goscript.ByteString(text[0]|0x20) + text[1:]
	}
	return text
}

// environment holds "name=value" entries. It starts as a copy of the host's.
var environment = goscript.HostEnviron()

func findEnv(key string) int {
	for i, entry := range environment {
		if len(entry) > len(key) && entry[len(key)] == '=' && goscript.IndexOf(entry, "=") == len(key) &&
			key != "" && entry[:len(key)] == key {
			return i
		}
	}
	return -1
}

func Getenv(key string) (value string, found bool) {
	if i := findEnv(key); i >= 0 {
		return environment[i][len(key)+1:], true
	}
	return "", false
}

func Setenv(key, value string) error {
	entry := key + "=" + value
	if key == "" || goscript.IndexOf(key, "=") >= 0 || goscript.IndexOf(entry, "\x00") >= 0 {
		return EINVAL
	}
	if i := findEnv(key); i >= 0 {
		environment[i] = entry
	} else {
		environment = append(environment, entry)
	}
	return nil
}

func Unsetenv(key string) error {
	if i := findEnv(key); i >= 0 {
		environment = append(environment[:i], environment[i+1:]...)
	}
	return nil
}

func Clearenv()         { environment = nil }
func Environ() []string { return append([]string{}, environment...) }
