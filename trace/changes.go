package trace

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ChangedPaths returns the deepest paths at which two values differ, in order. It does not look
// inside sets.
func ChangedPaths(before, after scenario.Value) []scenario.Path {
	return appendChanged(nil, nil, before, after)
}

func appendChanged(paths []scenario.Path, at scenario.Path, before, after scenario.Value) []scenario.Path {
	switch {
	case before.Equal(after):
	case before.Kind() != after.Kind() || !before.IsKeyed() && before.Kind() != scenario.KindList:
		paths = append(paths, at)
	case before.Kind() == scenario.KindList:
		for i := range max(before.Len(), after.Len()) {
			paths = appendChanged(paths, at.Index(i), before.Index(i), after.Index(i))
		}
	default:
		keys := append(before.Keys(), after.Keys()...)
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			switch {
			case before.Kind() == scenario.KindObject:
				paths = appendChanged(paths, at.Name(key), before.Get(key), after.Get(key))
			case before.Has(key) != after.Has(key):
				paths = append(paths, at.Key(key))
			default:
				paths = appendChanged(paths, at.Key(key), before.Get(key), after.Get(key))
			}
		}
	}
	return paths
}
