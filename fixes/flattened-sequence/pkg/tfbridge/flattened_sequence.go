//go:build ignore

package tfbridge

//fix:needs value-shape

//fix:value schema.go conversionContext.makeTerraformInput if:IsArray#1
func _() bool {
	return original && !(&valueShape{tfs: tfs, ps: ps}).isLoneElement(val)
}

//fix:value provider.go markWronglyTypedMaxItemsOneStateDiff if:IsArray
func _() bool {
	return original && !(&valueShape{tfs: localSchema, ps: info}).isLoneElement(localValue)
}
