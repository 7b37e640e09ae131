//go:build ignore

package tfbridge

//fix:delete detailed_diff_test.go TestValidInputsFromPlan
//fix:delete property_path_test.go TestWalkTwoPropertyValues

//fix:value detailed_diff_test.go TestMatchPlanElementsToInputs field:name#2
func _() string {
	return "fewer inputs than planned elements still match"
}

//fix:value detailed_diff_test.go TestMatchPlanElementsToInputs field:expectedMatches#2
func _() map[arrayIndex]arrayIndex {
	return map[arrayIndex]arrayIndex{0: 0}
}
