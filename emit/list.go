package emit

import "strings"

// Map gives the result of convert for each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Join gives a list with commas.
func Join(items []string) string { return strings.Join(items, ", ") }
