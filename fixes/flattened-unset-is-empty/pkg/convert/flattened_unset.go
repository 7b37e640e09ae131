//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// A resource that stored an empty list for such an attribute is updated or replaced.
//
//fix:flag regressions/stacks/stack-with-an-unset-flattened-field.json

//fix:summary Send null for an unset flattened attribute
//fix:needs unset-encoder

//fix:value encoding.go deriveEncoder return#3
func _() Encoder {
	return unsetAsNull(pctx, t, original)
}

// unsetAsNull has a flattened attribute that the program leaves out reach the provider as null, as it does from
// Terraform. A required one cannot be null, and a list of blocks never is.
func unsetAsNull(pctx *schemaPropContext, t tftypes.Type, flattened Encoder) Encoder {
	if !optin.FlattenedUnsetIsEmpty() || pctx.schema == nil || pctx.isBlocks() || pctx.schema.Required() {
		return flattened
	}
	return &unsetEncoder{tftypes.NewValue(t, nil), flattened}
}
