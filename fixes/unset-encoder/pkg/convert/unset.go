//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Add an encoder with a value of its own for unset properties
//fix:needs protocol-kinds

// An unsetEncoder has a value of its own for a property that is left out.
type unsetEncoder struct {
	unset tftypes.Value
	set   Encoder
}

func (enc *unsetEncoder) fromPropertyValue(p resource.PropertyValue) (tftypes.Value, error) {
	if p.IsNull() {
		return enc.unset, nil
	}
	return enc.set.fromPropertyValue(p)
}

// isBlocks tells a list or set of blocks from an attribute.
func (pc *schemaPropContext) isBlocks() bool {
	if pc.schema == nil || pc.schema.Type() != shim.TypeList && pc.schema.Type() != shim.TypeSet {
		return false
	}
	if declared, ok := pc.schema.(interface{ IsBlock() bool }); ok {
		return declared.IsBlock()
	}
	_, ofObjects := pc.schema.Elem().(shim.Resource)
	return ofObjects && (pc.schema.Optional() || !pc.schema.Computed())
}
