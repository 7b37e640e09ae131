//go:build ignore

package tfbridge

//fix:summary Show only the elements that leave a set

// Only an added element needs an input to be shown by.
//
//fix:value detailed_diff.go detailedDiffer.makeSetDiff if:matchedInputIndices
func _() bool {
	return original && len(added) > 0
}
