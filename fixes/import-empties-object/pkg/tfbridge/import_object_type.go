//go:build ignore

package tfbridge

import (
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Import the fields of a plain object type
//fix:needs value-shape

//fix:value schema.go extractSchemaInputsObject if:Optional
func _() bool {
	return original && !isFieldOfObjectType(etfs)
}

// isFieldOfObjectType tells the fields that have no flags. They are inputs if the attribute around them is.
func isFieldOfObjectType(tfs shim.Schema) bool {
	return tfs != nil && !tfs.Computed() && isFrameworkSchema(tfs)
}
