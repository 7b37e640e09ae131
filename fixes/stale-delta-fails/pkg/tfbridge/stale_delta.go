//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

//fix:summary Read outputs without a delta that no longer fits

// The outputs alone are less exact than the state was, so the bridge now stops on purpose. Set it to repair a stack.
//
//fix:flag findings/stale-delta-fails.json

//fix:before schema.go makeTerraformStateViaUpgradeEnabled
func _() {
	if HasStaleRawStateDelta(pm) {
		return nil, false
	}
}

// HasStaleRawStateDelta reports whether the outputs have a delta that no longer fits them, as after an edit by hand or
// a TransformFromState. They must then be read as if they had none. Internal to the bridge.
func HasStaleRawStateDelta(outputs resource.PropertyMap) bool {
	stored, ok := outputs[reservedkeys.RawStateDelta]
	if !ok || !optin.StaleDeltaFails() {
		return false
	}
	delta, err := UnmarshalRawStateDelta(stored)
	if err == nil {
		_, err = delta.Recover(resource.NewProperty(outputs))
	}
	return err != nil
}
