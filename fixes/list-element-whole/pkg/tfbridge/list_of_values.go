//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// Without the flags of empty-list-invisible and reserved-map-key, the preview then hides some changes.
//
//fix:flag regressions/stacks/list-that-gains-an-empty-list.json

//fix:summary Diff a list of collections by position
//fix:needs value-shape

//fix:value detailed_diff.go detailedDiffer.makeListDiff if:scalarElemType
func _() bool {
	return original &&
		resourceShape(differ.tfs, differ.ps).at(path).visible().element().visible().suitsEditScript()
}

// suitsEditScript tells the elements that are compared whole. Others are compared by position, so that the entries
// reach what changed inside them.
func (s *valueShape) suitsEditScript() bool {
	return !optin.ListElementWhole() || !s.isSequence() && !s.isMap() && !s.isObject() ||
		s.holdsUnhashableSet()
}

// holdsUnhashableSet finds a set of the Framework's, whose elements the differ cannot tell apart.
func (s *valueShape) holdsUnhashableSet() bool {
	if s.isSequence() || s.isMap() {
		return s.is(shim.TypeSet) && isFrameworkSchema(s.tfs) || s.element().holdsUnhashableSet()
	}
	for _, field := range s.fields() {
		if field.holdsUnhashableSet() {
			return true
		}
	}
	return false
}
