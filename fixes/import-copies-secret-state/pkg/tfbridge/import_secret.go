//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Extract imported inputs from inside a secret
//fix:needs import-empties-object

//fix:before schema.go extractSchemaInputs
func _() {
	if state.IsSecret() && state.SecretValue().Element.IsNull() { // as an input, it would count as set
		return resource.NewNullProperty()
	}
	if state.IsSecret() && !(&valueShape{tfs: tfs, ps: ps}).losesFields() {
		return resource.MakeSecret(extractSchemaInputs(state.SecretValue().Element, tfs, ps))
	}
}
