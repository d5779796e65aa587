// Searching and copying, by the host's strings.

package stringslite

import "internal/goscript"

func Index(s, substr string) int { return goscript.IndexOf(s, substr) }

func Clone(s string) string { return goscript.CloneString(s) }
