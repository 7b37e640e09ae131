//go:build ignore

package tfbridge

import (
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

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
	return !s.isSequence() && !s.isMap() && !s.isObject() || s.holdsUnhashableSet()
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
