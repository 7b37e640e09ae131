//go:build ignore

package tfbridge

import (
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:after provider_update.go provider.UpdateWithContext call:ApplyResourceChange
func _() {
	if slices.ContainsFunc(resp.Diagnostics, lacksUpdate) {
		if planned, err := planResp.PlannedState.Unmarshal(tfType); err == nil && planned.Equal(priorState.Value) {
			return priorStateMap, resource.StatusOK, nil
		}
	}
}

// lacksUpdate is for an SDKv2 provider behind the dynamic bridge.
func lacksUpdate(d *tfprotov6.Diagnostic) bool {
	return tfbridge.LacksUpdate(errors.New(d.Summary))
}
