//go:build ignore

package sdkv2

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Do not replace for a ForceNew field that stays the same
//fix:needs replace-paths

//fix:before provider2.go v2Provider.Diff set:diffOverride#1
func _() {
	// The SDK can flag an attribute and still plan it unchanged. Terraform does not replace for that.
	if err == nil && !st.IsNull() && plan.PlannedDiff.RequiresNew() {
		disregardUnchanged(plan.PlannedDiff, st, plannedState, func(resource.PropertyPath) bool { return true })
	}
}
