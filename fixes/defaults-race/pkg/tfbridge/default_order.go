//go:build ignore

package tfbridge

import (
	"iter"
	"maps"
	"slices"
)

//fix:value schema.go conversionContext.applyDefaults range:ps
func _() iter.Seq2[string, *SchemaInfo] {
	return inOrderOfNames(original)
}

// inOrderOfNames settles which of two defaults that exclude each other is applied: the one that comes first.
func inOrderOfNames(fields map[string]*SchemaInfo) iter.Seq2[string, *SchemaInfo] {
	return func(yield func(string, *SchemaInfo) bool) {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if !yield(name, fields[name]) {
				return
			}
		}
	}
}
