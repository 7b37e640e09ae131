//go:build ignore

package tfbridge

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Upgrade the state before deleting a Framework resource

//fix:value provider_delete.go provider.DeleteWithContext call:EncodePropertyMapToDynamic
func _() (*tfprotov6.DynamicValue, error) {
	return p.upgradedState(ctx, &rh, props)
}

// upgradedState returns stored outputs as the present release of the provider expects its state.
func (p *provider) upgradedState(
	ctx context.Context, rh *resourceHandle, outputs resource.PropertyMap,
) (*tfprotov6.DynamicValue, error) {
	state, err := p.parseAndUpgradeResourceState(ctx, rh, outputs)
	if err != nil {
		return nil, err
	}
	encoded, err := tfprotov6.NewDynamicValue(rh.schema.Type(ctx), state.Value)
	return &encoded, err
}
