//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:needs unset-encoder
//fix:state A resource that stored `[]` for such an attribute is updated once to null, or replaced if the attribute forces that.

//fix:value encoding.go deriveEncoder return#3
func _() Encoder {
	return unsetAsNull(pctx, t, original)
}

// unsetAsNull has a flattened attribute that the program leaves out reach the provider as null, as it does from
// Terraform. A required one cannot be null, and a list of blocks never is.
func unsetAsNull(pctx *schemaPropContext, t tftypes.Type, flattened Encoder) Encoder {
	if pctx.schema == nil || pctx.isBlocks() || pctx.schema.Required() {
		return flattened
	}
	return &unsetEncoder{tftypes.NewValue(t, nil), flattened}
}
