// Package semver parses and orders version numbers.
package semver

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// ErrSyntax is wrapped by each error of Parse.
var ErrSyntax = errors.New("not a version")

var pattern = regexp.MustCompile(`^v?(\d{1,9})\.(\d{1,9})\.(\d{1,9})$`)

// A Version is a release number, such as 1.4.2.
type Version struct {
	Major, Minor, Patch int
}

// Parse reads a version, which may start with "v".
func Parse(text string) (Version, error) {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return Version{}, fmt.Errorf("%q: %w", text, ErrSyntax)
	}
	var parts [3]int
	for i := range parts {
		parts[i], _ = strconv.Atoi(match[i+1])
	}
	return Version{parts[0], parts[1], parts[2]}, nil
}

func (v Version) String() string {
	return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch)
}

// Sorted returns the versions from oldest to newest.
func Sorted(versions []Version) []Version {
	return slices.SortedFunc(slices.Values(versions), func(a, b Version) int {
		return cmp.Or(a.Major-b.Major, a.Minor-b.Minor, a.Patch-b.Patch)
	})
}
