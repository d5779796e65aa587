// Package upper is a library with one small export.
package upper

import "strings"

func Shout(text string) string { return strings.ToUpper(text) }
