//go:build ignore

package tfbridge

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/viacty"
)

//fix:value resource_state.go parseResourceStateFromTFInner set:Value#2
func _() tftypes.Value {
	return viacty.Normalize(resourceTerraformType, original)
}

//fix:after resource_state.go provider.upgradeResourceState call:Unmarshal
func _() {
	if normal, changed := viacty.Normalized(tfType, v); changed {
		v = normal
	}
}

//fix:after provider_plan.go provider.plan call:PlanResourceChange
func _() {
	if normal := viacty.NormalizeWire(schema.Type(ctx), planResp.PlannedState); normal != planResp.PlannedState {
		planResp.PlannedState = normal
	}
}
