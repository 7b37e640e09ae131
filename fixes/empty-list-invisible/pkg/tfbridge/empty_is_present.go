//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// A list in a set that loses its last element then shows as changed, where the bridge's own tests want it removed.
//
//fix:flag regressions/stacks/set-whose-list-is-emptied.json

//fix:summary Show changes to and from an empty list
//fix:needs planned-blank-shown list-element-whole

//fix:value list_of_values.go holdsPassedOver if:isPresent
func _() bool {
	return original && !optin.EmptyListInvisible()
}

//fix:before detailed_diff.go detailedDiffer.makePropDiff call:getEffectiveType
func _() {
	if differ.countsAsEmptyArray(path, old, new) || differ.countsAsEmptyArray(path, new, old) {
		old, new = withAllocatedArray(old), withAllocatedArray(new)
	}
}

// countsAsEmptyArray reports whether v is an array that isPresent would wrongly take for no value. A list field that
// gets its first elements, or loses its last, is still shown as added or removed whole.
func (differ detailedDiffer) countsAsEmptyArray(path propertyPath, v, other resource.PropertyValue) bool {
	if !optin.EmptyListInvisible() || !v.IsArray() || isPresent(v) || other.IsArray() && !isPresent(other) {
		return false
	}
	if !isPresent(other) {
		return true
	}
	shape := resourceShape(differ.tfs, differ.ps).at(path)
	return shape.name == "" || !shape.isSequence() || shape.isFlattened()
}

func withAllocatedArray(v resource.PropertyValue) resource.PropertyValue {
	if v.IsArray() && !isPresent(v) {
		return resource.NewProperty([]resource.PropertyValue{})
	}
	return v
}
