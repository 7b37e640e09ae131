//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// An entry inside an element can meet another bug, and then shows less than the entry for the whole element did.
//
//fix:flag regressions/stacks/list-element-with-a-renamed-field.json

//fix:summary Diff a list of collections by position
//fix:needs value-shape

//fix:value detailed_diff.go detailedDiffer.makeListDiff if:scalarElemType
func _() bool {
	return original &&
		resourceShape(differ.tfs, differ.ps).at(path).visible().element().visible().suitsEditScript(oldList, newList)
}

// suitsEditScript tells the elements that are compared whole. Others are compared by position, so that the entries
// reach what changed inside them, unless the differ could miss a change there.
func (s *valueShape) suitsEditScript(old, new []resource.PropertyValue) bool {
	return !optin.ListElementWhole() || !s.isSequence() && !s.isMap() && !s.isObject() ||
		slices.ContainsFunc(slices.Concat(old, new), holdsPassedOver) ||
		s.holdsUnhashableSet()
}

// holdsPassedOver finds what the differ takes for no value: an empty array, or an entry with a reserved key.
func holdsPassedOver(v resource.PropertyValue) bool {
	if v.IsObject() {
		for key, e := range v.ObjectValue() {
			if newPropertyPath(key).IsReservedKey() {
				return true
			}
			if holdsPassedOver(e) {
				return true
			}
		}
	}
	if v.IsArray() && !isPresent(v) {
		return true
	}
	return v.IsArray() && slices.ContainsFunc(v.ArrayValue(), holdsPassedOver)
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
