// GODEBUG settings, read from the environment at each use.

//goscript:replace-package

package godebug

import (
	"internal/goscript"
	"internal/stringslite"
	"syscall"
)

// A Setting is one name in GODEBUG.
type Setting struct {
	name   string
	parsed *parsed
}

// parsed is the value that a setting has while GODEBUG stays the same.
type parsed struct {
	environment, value string
}

func New(name string) *Setting { return &Setting{name: name} }

func (s *Setting) Name() string       { return stringslite.TrimPrefix(s.name, "#") }
func (s *Setting) Undocumented() bool { return stringslite.HasPrefix(s.name, "#") }
func (s *Setting) String() string     { return s.Name() + "=" + s.Value() }
func (s *Setting) IncNonDefault()     {}

// Value returns the last value that GODEBUG gives the setting, or else the
// program's default.
func (s *Setting) Value() (value string) {
	environment, _ := syscall.Getenv("GODEBUG")
	if last := s.parsed; last != nil && last.environment == environment {
		return last.value
	}
	for rest := goscript.DefaultGODEBUG + environment; rest != ""; {
		var pair string
		pair, rest, _ = stringslite.Cut(rest, ",")
		if name, text, ok := stringslite.Cut(pair, "="); ok && name == s.Name() {
			value, _, _ = stringslite.Cut(text, "#")
		}
	}
	s.parsed = &parsed{environment, value}
	return value
}
