//go:build ignore

package tfbridge

//fix:delete detailed_diff.go validInputsFromPlan
//fix:delete property_path.go walkTwoPropertyValues
//fix:delete property_path.go twoPropertyValueVisitor
//fix:delete property_path.go propertyPath.Subkey
//fix:delete property_path.go SkipChildrenError
//fix:delete property_path.go SkipChildrenError.Error
//fix:delete property_path.go TypeMismatchError
//fix:delete property_path.go TypeMismatchError.Error

//fix:summary Pair a set's planned elements with the nearest inputs
//fix:needs set-pairing

//fix:instead detailed_diff.go detailedDiffer.matchPlanElementsToInputs
func _() {
	inputs, _ := path.GetFromMap(rootNewInputs)
	if !inputs.IsArray() {
		return nil
	}
	// The unchanged elements are paired too, so that none of their inputs is taken for a changed one.
	element := resourceShape(differ.tfs, differ.ps).at(path).visible().element()
	waiting, found := map[arrayIndex]bool{}, map[arrayIndex]arrayIndex{}
	for _, planned := range changedPlanIndices {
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
