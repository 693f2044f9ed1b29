package profile

import (
	"cmp"
	"maps"
	"slices"
)

// InOrder gives the keys of the TOML table at path in the order in which the layers first write them.
func InOrder[V any](layers Layers, table map[string]V, path ...string) []string {
	ranks := make(map[string][3]int, len(table))
	for key := range table {
		full := append(slices.Clip(path), key)
		for i, layer := range layers {
			if layer.Where.Has(full...) {
				pos := layer.Where.Of(full...)
				ranks[key] = [3]int{i, pos.Line, pos.Col}
				break
			}
		}
	}
	return slices.SortedFunc(maps.Keys(table), func(a, b string) int {
		rankA, rankB := ranks[a], ranks[b]
		return cmp.Or(slices.Compare(rankA[:], rankB[:]), cmp.Compare(a, b))
	})
}
