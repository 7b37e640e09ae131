//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:declare provider_diff.go provider.DiffWithContext call:transformFromState
func _() {
	ctx = tfbridge.WithStoredOutputs(ctx, priorStateMap, int(rh.schema.ResourceSchemaVersion()))
}
