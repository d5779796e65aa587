// GODEBUG settings, read from the environment at each use.

//goscript:replace-package

package godebug

import (
	"internal/stringslite"
	"syscall"
)

// A Setting is one name in GODEBUG.
type Setting struct {
	name string
}

func New(name string) *Setting { return &Setting{name} }

func (s *Setting) Name() string       { return stringslite.TrimPrefix(s.name, "#") }
func (s *Setting) Undocumented() bool { return stringslite.HasPrefix(s.name, "#") }
func (s *Setting) String() string     { return s.Name() + "=" + s.Value() }
func (s *Setting) IncNonDefault()     {}

// Value returns the last value that GODEBUG gives the setting.
func (s *Setting) Value() (value string) {
	for rest, _ := syscall.Getenv("GODEBUG"); rest != ""; {
		var pair string
		pair, rest, _ = stringslite.Cut(rest, ",")
		if name, text, ok := stringslite.Cut(pair, "="); ok && name == s.Name() {
			value, _, _ = stringslite.Cut(text, "#")
		}
	}
	return value
}
