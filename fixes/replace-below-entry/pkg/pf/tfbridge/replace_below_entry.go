//go:build ignore

package tfbridge

import (
	"strings"
)

//fix:summary Mark an entry that holds a replace path

//fix:value provider_diff.go promoteDetailedDiffForReplacePaths if:HasPrefix
func _() bool {
	return original ||
		isInside(prefix, key)
}

// isInside reports whether a path leads into the value of an entry, which a value that comes or goes has only one of.
func isInside(path, entry string) bool {
	rest, ok := strings.CutPrefix(path, entry)
	return ok && strings.IndexAny(rest, ".[") == 0
}
