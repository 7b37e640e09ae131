//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:value provider.go Provider.Diff call:markWronglyTypedMaxItemsOneStateDiff
func _() bool {
	return original && !resourceShape(schema, fields).holdsUnflattened(resource.NewProperty(olds))
}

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
