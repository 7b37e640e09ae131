//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:value provider_read.go provider.ReadWithContext call:ExtractInputsFromOutputs
func _() (resource.PropertyMap, error) {
	return tfbridge.InputsAfterRead(ctx, oldInputs, currentStateMap, result.Outputs,
		rh.schema.Shim(), rh.pulumiResourceInfo.Fields, isRefresh)
}
