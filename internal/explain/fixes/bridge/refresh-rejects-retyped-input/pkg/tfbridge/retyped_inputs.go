//go:build ignore

package tfbridge

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:value provider.go Provider.Read call:MakeTerraformConfig/4
func _() resource.PropertyMap {
	return p.convertibleInputs(ctx, res, original)
}

//fix:before provider.go Provider.Diff call:MakeTerraformConfig
func _() {
	// Check has accepted a program's inputs. Those that fail here are an older release's, which a refresh passes on.
	news = p.convertibleInputs(ctx, res, news)
}

// convertibleInputs leaves out the inputs of an older release that the present schema cannot hold.
func (p *Provider) convertibleInputs(ctx context.Context, res Resource, inputs resource.PropertyMap) resource.PropertyMap {
	fails := func(part resource.PropertyMap) bool {
		_, _, err := MakeTerraformConfig(ctx, p, nil, part, res.TF.Schema(), res.Schema.Fields)
		return err != nil
	}
	if !fails(inputs) {
		return inputs
	}
	// An input can also fail beside another, as when both names now stand for one field.
	kept := resource.PropertyMap{}
	for _, key := range inputs.StableKeys() {
		if kept[key] = inputs[key]; fails(kept) {
			delete(kept, key)
		}
	}
	return kept
}
