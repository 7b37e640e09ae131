//go:build ignore

package tfbridge

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// An element whose computed field is planned anew then shows as changed, where the bridge's own tests want it left out.
//
//fix:flag regressions/stacks/set-with-a-computed-field.json

//fix:summary Identify set elements by their whole value
//fix:needs value-identity planned-blank-shown list-element-whole

//fix:before detailed_diff.go detailedDiffer.calculateSetHashIndexMap
func _() {
	if optin.HiddenChange() {
		return resourceShape(differ.tfs, differ.ps).at(path).visible().element().indexByValue(setElements)
	}
}

// Without the flag, an element that cannot be converted at least ends in the differ's warning.
//
//fix:value detailed_diff.go detailedDiffer.calculateSetHashIndexMap call:makeSetElementTerraformInput
func _() (interface{}, error) {
	return recovering(func() (interface{}, error) {
		return makeSetElementTerraformInput(differ.ctx, elementPath.String(), elem, etfs, eps)
	})
}

// recovering is for a set of the Framework's inside an element, whose conversion panics.
func recovering(convert func() (interface{}, error)) (converted interface{}, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	return convert()
}

//fix:value list_of_values.go valueShape.suitsEditScript call:holdsUnhashableSet
func _() bool {
	return original && !optin.HiddenChange()
}

// indexByValue identifies a set's elements by all that is in them, as Terraform does when it compares two states.
// The SDK's hash leaves things out, runs the provider's code on values that it does not expect, and does not exist in
// the Plugin Framework.
func (s *valueShape) indexByValue(elements []resource.PropertyValue) hashIndexMap {
	indices := hashIndexMap{}
	for i, e := range slices.Backward(elements) {
		digest := fnv.New64a()
		fmt.Fprint(digest, s.identity(e))
		if e.ContainsUnknowns() { // it may turn out to differ from any other
			fmt.Fprint(digest, i)
		}
		indices[setHash(digest.Sum64())] = arrayIndex(i) //nolint:gosec // Any bits will do for a hash.
	}
	return indices
}
