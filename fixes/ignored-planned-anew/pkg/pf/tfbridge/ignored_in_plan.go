//go:build ignore

package tfbridge

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/ignorechanges"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/viacty"
)

//fix:summary Restore ignored values in a legacy provider's plan
//fix:needs ignored-after-rename

//fix:after provider_diff.go provider.DiffWithContext call:plan
func _() {
	//nolint:staticcheck // It is deprecated for providers, but Terraform still reads it.
	if planResp.UnsafeToUseLegacyTypeSystem && len(ignoreChanges) > 0 {
		if err := rh.keepIgnoredInPlan(ctx, ignoreChanges, priorState.Value, checkedInputsValue, planResp); err != nil {
			return plugin.DiffResult{}, err
		}
	}
}

//fix:after provider_update.go provider.UpdateWithContext call:plan
func _() {
	//nolint:staticcheck // It is deprecated for providers, but Terraform still reads it.
	if planResp.UnsafeToUseLegacyTypeSystem && len(ignoreChanges) > 0 {
		if err := rh.keepIgnoredInPlan(ctx, ignoreChanges, priorState.Value, checkedInputsValue, planResp); err != nil {
			return nil, 0, err
		}
	}
}

// keepIgnoredInPlan undoes what SDKv2 has planned for the ignored values, which the configuration did not ask for.
func (rh *resourceHandle) keepIgnoredInPlan(
	ctx context.Context, ignored []string, prior, config tftypes.Value, plan *tfprotov6.PlanResourceChangeResponse,
) error {
	written, err := viacty.To(rh.schema.Type(ctx), config)
	if err != nil {
		return err
	}
	planned, err := plan.PlannedState.Unmarshal(rh.schema.Type(ctx))
	if err == nil {
		paths, _ := rh.splitIgnored(ignored)
		planned, err = viacty.Merge(rh.schema.Type(ctx), prior, planned, func(prior, planned cty.Value) cty.Value {
			// SDKv2 plans an empty map for one that the configuration leaves out.
			reachable := ignorechanges.Reachable(ignorechanges.Expand(paths, prior, planned), written)
			return ignorechanges.Apply(ignorechanges.Reachable(reachable, planned), prior, planned)
		})
	}
	if err != nil {
		return err
	}
	kept, err := tfprotov6.NewDynamicValue(rh.schema.Type(ctx), planned)
	plan.PlannedState = &kept
	return err
}
