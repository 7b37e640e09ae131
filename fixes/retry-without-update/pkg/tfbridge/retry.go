//go:build ignore

package tfbridge

import (
	"strings"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Let the engine retry a resource that has no Update
//fix:needs interrupted-state-lost

//fix:after provider.go Provider.Update call:Apply
func _() {
	if LacksUpdate(err) && diff.DiffEqualDecisionOverride() == shim.DiffOverrideNoUpdate {
		unchanged := pulumirpc.UpdateResponse{Properties: req.Olds}
		return &unchanged, nil
	}
}

// LacksUpdate reports whether an error is SDKv2's for a resource that can only be replaced. After a create that failed
// halfway, the engine asks even such a resource for an update that changes nothing. Internal to the bridge.
func LacksUpdate(err error) bool {
	return err != nil && strings.Contains(err.Error(), "doesn't support update")
}
