//go:build ignore

package tfbridge

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/valueshim"
)

//fix:before resource_state.go provider.parseAndUpgradeResourceState call:FromTValue
func _() {
	if stateVersion < rh.schema.ResourceSchemaVersion() && len(rh.omittedBlocks(props, value)) > 0 {
		return p.upgradeWithoutOmitted(ctx, rh, props, value, parsedMeta.PrivateState, stateVersion)
	}
}

// omittedBlocks returns the empty collections that the encoder has put in place of blocks which the outputs lack.
func (rh *resourceHandle) omittedBlocks(outputs resource.PropertyMap, state tftypes.Value) map[string]tftypes.Value {
	tfs, ps := rh.schemaOnlyShimResource.Schema(), rh.pulumiResourceInfo.GetFields()
	omitted := attributesOf(state)
	maps.DeleteFunc(omitted, func(name string, v tftypes.Value) bool {
		var elements []tftypes.Value
		field, declared := tfs.GetOk(name)
		return !declared || v.IsNull() || v.As(&elements) != nil || len(elements) > 0 ||
			tfbridge.IsMaxItemsOne(field, ps[name]) ||
			outputs.HasValue(resource.PropertyKey(tfbridge.TerraformToPulumiNameV2(name, tfs, ps)))
	})
	return omitted
}

// upgradeWithoutOmitted gives the upgrader a null for each of those, since the field may have had another type.
func (p *provider) upgradeWithoutOmitted(
	ctx context.Context, rh *resourceHandle, outputs resource.PropertyMap, state tftypes.Value, private []byte,
	version int64,
) (*upgradedResourceState, error) {
	omitted, attributes, t := rh.omittedBlocks(outputs, state), attributesOf(state), rh.schema.Type(ctx)
	for name, empty := range omitted {
		attributes[name] = tftypes.NewValue(empty.Type(), nil)
	}
	text, err := valueshim.FromTValue(tftypes.NewValue(t, attributes)).Marshal(valueshim.FromTType(t))
	if err != nil {
		return nil, err
	}
	upgraded, err := p.upgradeResourceState(ctx, rh, &tfprotov6.RawState{JSON: text}, private, version)
	if err != nil || upgraded.Value.IsNull() {
		return upgraded, err
	}
	attributes = attributesOf(upgraded.Value)
	for name, empty := range omitted {
		if attributes[name].IsNull() {
			attributes[name] = empty
		}
	}
	upgraded.Value = tftypes.NewValue(t, attributes)
	return upgraded, nil
}

func attributesOf(object tftypes.Value) (attributes map[string]tftypes.Value) {
	_ = object.As(&attributes) // a resource's state is an object
	return maps.Clone(attributes)
}
