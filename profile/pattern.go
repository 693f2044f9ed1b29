package profile

import (
	"path"
	"slices"
)

// Matches reports whether a name fits one of the patterns, which are those of path.Match.
func Matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		return matched
	})
}
