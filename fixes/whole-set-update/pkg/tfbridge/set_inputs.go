//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// The preview then shows elements where the bridge's own tests want one entry for the whole set.
//
//fix:flag regressions/mutants/force-new-whole-set.json

//fix:summary Pair a set's planned elements with the nearest inputs
//fix:needs set-pairing

//fix:before detailed_diff.go detailedDiffer.matchPlanElementsToInputs
func _() {
	if optin.WholeSetUpdate() {
		return differ.pairWithInputs(path, changedPlanIndices, plannedState, rootNewInputs)
	}
}

// pairWithInputs returns the changed elements of a planned set, each by the index of the input that is nearest to it.
func (differ detailedDiffer) pairWithInputs(
	path propertyPath, changed []arrayIndex, plannedState []resource.PropertyValue, rootNewInputs resource.PropertyMap,
) map[arrayIndex]arrayIndex {
	inputs, _ := path.GetFromMap(rootNewInputs)
	if !inputs.IsArray() {
		return nil
	}
	// The unchanged elements are paired too, so that none of their inputs is taken for a changed one.
	element := resourceShape(differ.tfs, differ.ps).at(path).visible().element()
	waiting, found := map[arrayIndex]bool{}, map[arrayIndex]arrayIndex{}
	for _, planned := range changed {
		waiting[planned] = true
	}
	for input, planned := range element.pairWith(inputs.ArrayValue(), plannedState) {
		// SDKv2 can mangle an element past recognition. The whole set is then shown, which is better than a guess.
		if waiting[arrayIndex(planned)] && element.gap(inputs.ArrayValue()[input], plannedState[planned]) < gapUnrelated {
			found[arrayIndex(input)], waiting[arrayIndex(planned)] = arrayIndex(planned), false
		}
	}
	return found
}
