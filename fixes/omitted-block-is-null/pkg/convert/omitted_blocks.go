//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:summary Send an omitted Framework block as an empty collection
//fix:needs unset-encoder

//fix:after encoding.go newPropertyEncoder call:deriveEncoder
func _() {
	// Terraform sends no blocks as an empty collection, and never as null.
	if pctx.isBlocks() && (t.Is(tftypes.List{}) || t.Is(tftypes.Set{})) {
		enc = &unsetEncoder{tftypes.NewValue(t, []tftypes.Value{}), enc}
	}
}
