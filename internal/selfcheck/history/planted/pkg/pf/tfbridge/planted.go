//go:build ignore

package tfbridge

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/mutantswitch"
)

// 9ff35dbda: an id must be there, and be a string.
//
//fix:before ids.go extractID if:gotID
func _() {
	if !idValue.IsString() && mutantswitch.On(3000) {
		panic("the state has no string for an id")
	}
}

// 2b5a75663: each path that the provider names causes a replacement, changed or not.
//
//fix:after provider_diff.go provider.DiffWithContext call:checkRequiresReplace#1
func _() {
	if len(checkedRequiresReplace) < len(planResp.RequiresReplace) && mutantswitch.On(3074) {
		checkedRequiresReplace = planResp.RequiresReplace
	}
}

// 2093fe330: a state with no delta is turned into JSON by code that knows no dynamic value.
//
//fix:before resource_state.go provider.parseAndUpgradeResourceState call:Marshal
func _() {
	if holdsDynamicValue(tfType, value) && mutantswitch.On(3098) {
		return nil, errors.New("a dynamic value cannot be written as JSON")
	}
}

func holdsDynamicValue(schema tftypes.Type, state tftypes.Value) (holds bool) {
	_ = tftypes.Walk(state, func(at *tftypes.AttributePath, v tftypes.Value) (bool, error) {
		found, _, _ := tftypes.WalkAttributePath(schema, at)
		declared, ok := found.(tftypes.Type)
		holds = holds || ok && declared.Is(tftypes.DynamicPseudoType) && !v.IsNull()
		return !holds, nil
	})
	return holds
}

// 895cea268: no diagnostic is logged. An error still fails the call.
//
//fix:before provider_diagnostics.go provider.logDiagnostic
func _() {
	if mutantswitch.On(3360) {
		return
	}
}

// 66a0633c8: no entry of the detailed diff is marked as a cause of the replacement.
//
//fix:after provider_diff.go provider.DiffWithContext call:checkRequiresReplace#2
func _() {
	if len(checkedPromotableReplacePaths) > 0 && mutantswitch.On(3374) {
		checkedPromotableReplacePaths = nil
	}
}

// ffda0a9e7: a name that PreCheckCallback gave counts as an automatic one.
//
//fix:after provider_check.go provider.CheckWithContext call:autoDefaultedKeys
func _() {
	if added := autoDefaultedKeys(inputs, news, schemaMap, schemaInfos); len(added) > len(autoDefaulted) && mutantswitch.On(3458) {
		autoDefaulted = added
	}
}
