// Package mutants measures the fuzzer by the faults that it catches. It negates the conditions in a
// copy of the bridge's diff code, one at a time, and looks for a case that reports each.
// docs/mutants.md has the method.
//
// The package does not import the bridge. Cases are checked by another program, built with the copy.
package mutants

import "github.com/bridgefuzz/bridgefuzz/scenario"

// A Target is code whose conditions are negated.
type Target struct {
	// Part names the group that the target is scored in.
	Part string
	// File is a slash-separated path in the bridge's module.
	File string
	// Functions are named as Function or Type.Method. None means the whole file.
	Functions []string
}

const (
	detailedDiff  = "detailed diff"
	diffCall      = "Diff"
	conversion    = "conversion"
	shimPlan      = "SDKv2 shim's plan"
	frameworkPlan = "Framework's plan"
)

// Targets returns an SDK's share of the bridge's diff code. Scores compare only while it stays the same.
func Targets(sdk scenario.SDK) []Target {
	if sdk == scenario.Framework {
		return frameworkTargets
	}
	return sdkv2Targets
}

// The detailed diff serves both SDKs, and is scored with SDKv2, which reaches more of it.
var frameworkTargets = []Target{
	{diffCall, "pkg/pf/tfbridge/provider_diff.go", nil},
	{diffCall, "unstable/propertyvalue/ignore_changes.go", nil},

	{conversion, "pkg/pf/tfbridge/resource_state.go", nil},
	{conversion, "pkg/convert/convert.go", nil},
	{conversion, "pkg/convert/encoding.go", nil},
	{conversion, "pkg/convert/bool.go", nil},
	{conversion, "pkg/convert/number.go", nil},
	{conversion, "pkg/convert/string.go", nil},
	{conversion, "pkg/convert/dynamic.go", nil},
	{conversion, "pkg/convert/list.go", nil},
	{conversion, "pkg/convert/set.go", nil},
	{conversion, "pkg/convert/map.go", nil},
	{conversion, "pkg/convert/object.go", nil},
	{conversion, "pkg/convert/flattened.go", nil},
	{conversion, "pkg/convert/secret.go", nil},

	{frameworkPlan, "pkg/pf/tfbridge/provider_plan.go", nil},
	{frameworkPlan, "pkg/pf/internal/pfutils/proposed_new.go", nil},
}

var sdkv2Targets = []Target{
	{detailedDiff, "pkg/tfbridge/detailed_diff.go", nil},
	{detailedDiff, "pkg/tfbridge/property_path.go", nil},

	{diffCall, "pkg/tfbridge/provider.go", []string{"Provider.Diff", "markWronglyTypedMaxItemsOneStateDiff"}},
	// The rest of this file is the legacy differ, which Diff no longer calls for an SDKv2 resource.
	{diffCall, "pkg/tfbridge/diff.go", []string{
		"newIgnoreChanges", "computeIgnoreChanges", "visitPropertyValue", "containsComputedValues",
	}},

	{conversion, "pkg/tfbridge/schema.go", nil},
	{conversion, "pkg/tfbridge/rawstate.go", []string{
		"UnmarshalRawStateDelta", "RawStateDelta.Recover", "RawStateDelta.recoverRepr", "rawStateRecoverNatural",
	}},

	{shimPlan, "pkg/tfshim/sdk-v2/provider2.go", []string{
		"v2Provider.Diff", "v2Provider.planEdit", "v2Provider.configWithTimeouts", "grpcServer.PlanResourceChange",
		"v2Resource2.InstanceState", "v2Provider.ensureStateIsUpgraded", "v2Provider.UpgradeState",
		"normalizeBlockCollections", "normalizeSubBlock",
	}},
	{shimPlan, "pkg/tfshim/sdk-v2/instance_diff.go", []string{"v2InstanceDiff.processIgnoreChanges"}},
	{shimPlan, "pkg/tfshim/sdk-v2/cty.go", nil},
	{shimPlan, "pkg/tfshim/sdk-v2/proposed_new.go", nil},
	{shimPlan, "pkg/tfshim/sdk-v2/upgrade_state.go", nil},
}
