//go:build ignore

package sdkv2

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/ignorechanges"
)

//fix:declare provider2.go v2Provider.Diff call:normalizeBlockCollections
func _() {
	written, ignored := cfg, opts.IgnorePaths
}

//fix:before provider2.go v2Provider.Diff call:proposedNew
func _() {
	if len(ignored) > 0 {
		expanded := ignorechanges.Expand(ignored, hcty2cty(state.stateValue), hcty2cty(cfg))
		ignored = ignorechanges.Reachable(expanded, hcty2cty(cfg))
		cfg = keepPrior(ignored, state.stateValue, cfg)
	}
}

//fix:after provider2.go v2Provider.Diff call:PlanResourceChange
func _() {
	// SDKv2 can plan a change that the configuration does not ask for. The apply gets the configuration as written.
	if len(opts.IgnorePaths) > 0 { // a wildcard also stands for the keys that only the plan has
		expanded := ignorechanges.Expand(opts.IgnorePaths, hcty2cty(st), hcty2cty(plan.PlannedState))
		ignored = ignorechanges.Reachable(slices.Concat(ignored, expanded), hcty2cty(written))
	}
	if len(ignored) > 0 {
		plan.PlannedState, cfg = keepPrior(ignored, st, plan.PlannedState), written
		disregardUnchanged(plan.PlannedDiff, st, plan.PlannedState, func(path resource.PropertyPath) bool {
			return slices.ContainsFunc(ignored, func(other resource.PropertyPath) bool {
				shared := min(len(path), len(other))
				return slices.Equal(path[:shared], other[:shared])
			})
		})
	}
}

// SupportsIgnorePaths implements shim.ProviderWithIgnorePaths.
func (v2Provider) SupportsIgnorePaths() {}

func keepPrior(paths []resource.PropertyPath, prior, v cty.Value) cty.Value {
	return cty2hcty(ignorechanges.Apply(paths, hcty2cty(prior), hcty2cty(v)))
}
