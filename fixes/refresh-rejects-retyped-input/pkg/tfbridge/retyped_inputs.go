//go:build ignore

package tfbridge

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Pass over stale inputs in a refresh

//fix:value provider.go Provider.Read call:MakeTerraformConfig
func _() (shim.ResourceConfig, AssetTable, error) {
	return p.readConfig(ctx, res, oldInputs)
}

//fix:value provider.go Provider.Diff call:MakeTerraformConfig
func _() (shim.ResourceConfig, AssetTable, error) {
	return p.configWithoutStale(ctx, res, olds, &news)
}

// readConfig leaves the caller's inputs whole, since a refresh works out its new ones from them.
func (p *Provider) readConfig(
	ctx context.Context, res Resource, inputs resource.PropertyMap,
) (shim.ResourceConfig, AssetTable, error) {
	return p.configWithoutStale(ctx, res, nil, &inputs)
}

// configWithoutStale drops the inputs that the present schema cannot hold. Check has accepted a program's, so those
// are an older release's, which a refresh passes on.
func (p *Provider) configWithoutStale(
	ctx context.Context, res Resource, olds resource.PropertyMap, inputs *resource.PropertyMap,
) (shim.ResourceConfig, AssetTable, error) {
	convert := func(part resource.PropertyMap) (shim.ResourceConfig, AssetTable, error) {
		return MakeTerraformConfig(ctx, p, olds, part, res.TF.Schema(), res.Schema.Fields)
	}
	if config, assets, err := convert(*inputs); err == nil {
		return config, assets, nil
	}
	// An input can also fail beside another, as when both names now stand for one field.
	kept := resource.PropertyMap{}
	for _, key := range inputs.StableKeys() {
		kept[key] = (*inputs)[key]
		if _, _, err := convert(kept); err != nil {
			delete(kept, key)
		}
	}
	*inputs = kept
	return convert(kept)
}
