//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Show only the elements that leave a set
//fix:needs value-identity

// Only an added element needs an input to be shown by.
//
//fix:value detailed_diff.go detailedDiffer.makeSetDiff if:matchedInputIndices
func _() bool {
	return original &&
		(len(added) > 0 || resourceShape(differ.tfs, differ.ps).at(path).visible().element().gains(oldList, newList))
}

// gains finds a new element that the hashes miss, since it has that of an old one.
func (s *valueShape) gains(old, new []resource.PropertyValue) bool {
	had := map[string]bool{}
	for _, e := range old {
		had[s.identity(e)] = true
	}
	return slices.ContainsFunc(new, func(e resource.PropertyValue) bool { return !had[s.identity(e)] })
}
