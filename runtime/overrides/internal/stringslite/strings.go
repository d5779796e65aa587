// Searching and copying, by the host's strings.

package stringslite

import "internal/goscript"

func Index(s, substr string) int { return goscript.IndexOf(s, substr) }

// Clone has nothing to copy: a string has no address that a program can keep.
func Clone(s string) string { return s }
