//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// The bridge forces this update on purpose, to store the outputs in their new shape.
//
//fix:flag differences/flattened-array-rewritten.json

//fix:value provider.go Provider.Diff call:markWronglyTypedMaxItemsOneStateDiff
func _() bool {
	return original &&
		!(optin.FlattenedArrayRewritten() && resourceShape(schema, fields).holdsUnflattened(resource.NewProperty(olds)))
}

//fix:summary Force no update for a stored unflattened list
//fix:needs value-shape

// holdsUnflattened reports whether a flattened field really has the array that an older release stored.
func (s *valueShape) holdsUnflattened(v resource.PropertyValue) bool {
	switch {
	case s.isFlattened() && !s.isLoneElement(v):
		return true
	case s.isSequence():
		return slices.ContainsFunc(s.elementsOf(v), s.element().holdsUnflattened)
	case v.IsObject():
		for key, e := range v.ObjectValue() {
			if s.child(key).holdsUnflattened(e) {
				return true
			}
		}
	}
	return false
}
