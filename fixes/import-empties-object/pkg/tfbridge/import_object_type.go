//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// The engine stores imported inputs unmarked, so one that the program makes secret is then plain there too.
//
//fix:flag regressions/stacks/imported-object-with-a-secret.json

//fix:summary Import the fields of a plain object type
//fix:needs value-shape

//fix:value schema.go extractSchemaInputsObject if:Optional
func _() bool {
	return original &&
		!(optin.ImportEmptiesObject() && isFieldOfObjectType(etfs))
}

// isFieldOfObjectType tells the fields that have no flags. They are inputs if the attribute around them is.
func isFieldOfObjectType(tfs shim.Schema) bool {
	return tfs != nil && !tfs.Computed() && isFrameworkSchema(tfs)
}

// losesFields reports whether an import drops such fields somewhere in a value of this shape.
func (s *valueShape) losesFields() bool {
	if s.isSequence() || s.isMap() {
		return s.element().losesFields()
	}
	for _, field := range s.fields() {
		hasFlags := field.tfs.Optional() || field.tfs.Required()
		if !hasFlags && isFieldOfObjectType(field.tfs) && !optin.ImportEmptiesObject() || field.losesFields() {
			return true
		}
	}
	return false
}
