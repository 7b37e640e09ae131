//go:build ignore

package tfbridge

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge/info"
)

//fix:value exact_numbers.go provider.withDigitsOf if:isInexactInteger
func _() bool {
	return original &&
		!(optin.StringOverrideRounded() && isWrittenAsString(p.info.Resources[typeName].GetFields(), path))
}

// isWrittenAsString reports whether Pulumi has a number as a string, which loses no digits.
func isWrittenAsString(fields map[string]*info.Schema, path *tftypes.AttributePath) bool {
	at := &info.Schema{Fields: fields}
	for _, step := range path.Steps() {
		name, isField := step.(tftypes.AttributeName)
		if !isField || at.Fields == nil { // a single object has its fields in Elem, as a list of them does
			at = at.Elem
		}
		if at != nil && isField {
			at = at.Fields[string(name)]
		}
		if at == nil {
			return false
		}
	}
	return at.Type == "string"
}
