//go:build ignore

package tfbridge

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/zclconf/go-cty/cty"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/convert"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/ignorechanges"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/viacty"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

// The old rules hide more than the ignored paths, so some resources that are quiet now are updated.
//
//fix:flag regressions/stacks/stack-with-an-ignored-wildcard.json

//fix:summary Take ignored Framework values from the upgraded state
//fix:needs ignore-paths via-cty

//fix:value provider_diff.go provider.DiffWithContext call:ApplyIgnoreChanges/3
func _() []string {
	return rh.ignoredInPulumiOnly(original)
}

//fix:value provider_update.go provider.UpdateWithContext call:ApplyIgnoreChanges/3
func _() []string {
	return rh.ignoredInPulumiOnly(original)
}

//fix:value provider_diff.go provider.DiffWithContext call:ApplyIgnoreChanges/1
func _() resource.PropertyMap {
	return p.outputsToIgnoreBy(ctx, &rh,
		ignoreChanges, original)
}

//fix:value provider_update.go provider.UpdateWithContext call:ApplyIgnoreChanges/1
func _() resource.PropertyMap {
	return p.outputsToIgnoreBy(ctx, &rh,
		ignoreChanges, original)
}

//fix:before provider_diff.go provider.DiffWithContext call:plan
func _() {
	if optin.IgnoredAfterRename() && len(ignoreChanges) > 0 {
		if checkedInputsValue, err = rh.keepIgnored(ctx, ignoreChanges, priorState.Value, checkedInputsValue); err != nil {
			return plugin.DiffResult{}, err
		}
	}
}

//fix:declare provider_update.go provider.UpdateWithContext call:EncodePropertyMap
func _() {
	written := checkedInputsValue
}

//fix:before provider_update.go provider.UpdateWithContext call:plan
func _() {
	if optin.IgnoredAfterRename() && len(ignoreChanges) > 0 {
		if checkedInputsValue, err = rh.keepIgnored(ctx, ignoreChanges, priorState.Value, written); err != nil {
			return nil, 0, err
		}
	}
}

//fix:after provider_update.go provider.UpdateWithContext call:plan
func _() {
	if optin.IgnoredAfterRename() && len(ignoreChanges) > 0 {
		checkedInputsValue = written // as Terraform applies it, with its write-only values
	}
}

func (rh *resourceHandle) splitIgnored(ignored []string) ([]resource.PropertyPath, []string) {
	return tfbridge.SplitIgnoreChanges(ignored, rh.schemaOnlyShimResource.Schema(), rh.pulumiResourceInfo.GetFields())
}

// ignoredInPulumiOnly returns the paths that Terraform cannot express, which are applied to the stored outputs.
func (rh *resourceHandle) ignoredInPulumiOnly(ignored []string) []string {
	if !optin.IgnoredAfterRename() {
		return ignored
	}
	_, others := rh.splitIgnored(ignored)
	return others
}

// outputsToIgnoreBy returns the stored outputs for those paths, or the upgraded ones if they are of an older type.
func (p *provider) outputsToIgnoreBy(
	ctx context.Context, rh *resourceHandle, ignored []string, stored resource.PropertyMap,
) resource.PropertyMap {
	if !optin.IgnoredAfterRename() || len(rh.ignoredInPulumiOnly(ignored)) == 0 {
		return stored
	}
	if _, err := convert.EncodePropertyMap(rh.encoder, stored); err == nil {
		return stored
	}
	// The caller reports a failure of either, when it reads the state itself.
	if state, err := p.parseAndUpgradeResourceState(ctx, rh, stored); err == nil {
		if upgraded, err := convert.DecodePropertyMap(ctx, rh.decoder, state.Value); err == nil {
			return upgraded
		}
	}
	return stored
}

// keepIgnored copies the other ignored values into the configuration from the upgraded state. The stored outputs
// can have an older name or shape, and lack what flattening and float64 lose.
func (rh *resourceHandle) keepIgnored(
	ctx context.Context, ignored []string, prior, config tftypes.Value,
) (tftypes.Value, error) {
	paths, _ := rh.splitIgnored(ignored)
	return viacty.Merge(rh.schema.Type(ctx), prior, config, func(prior, config cty.Value) cty.Value {
		expanded := ignorechanges.Expand(paths, prior, config)
		return ignorechanges.Apply(ignorechanges.Reachable(expanded, config), prior, config)
	})
}
