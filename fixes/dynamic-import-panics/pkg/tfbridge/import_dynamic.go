//go:build ignore

package tfbridge

import (
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Import nested dynamic values without a panic

//fix:before schema.go extractSchemaInputs
func _() {
	// With no schema for its parts, all of a value is input.
	if (state.IsObject() || state.IsArray()) && (tfs == nil || tfs.Type() == shim.TypeDynamic) {
		return state
	}
}
