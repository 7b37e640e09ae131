//go:build ignore

package tfbridge

//fix:needs value-shape
//fix:state The imported inputs have each attribute of a plain object type.

// The fields of a plain object type have no flags: they are inputs if the attribute around them is.
//
//fix:value schema.go extractSchemaInputsObject if:Optional
func _() bool {
	return original && (!typeKnown || etfs.Computed() || !isFrameworkSchema(etfs))
}
