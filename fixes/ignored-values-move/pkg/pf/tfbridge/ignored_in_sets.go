//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:value provider_diff.go provider.DiffWithContext call:ApplyIgnoreChanges/1
func _() resource.PropertyMap {
	return rh.inOrderOfInputs(ignoreChanges, checkedInputs,
		original)
}

//fix:value provider_update.go provider.UpdateWithContext call:ApplyIgnoreChanges/1
func _() resource.PropertyMap {
	return rh.inOrderOfInputs(ignoreChanges, checkedInputs,
		original)
}

// inOrderOfInputs prepares outputs for ApplyIgnoreChanges, which copies by index.
func (rh *resourceHandle) inOrderOfInputs(ignored []string, inputs, outputs resource.PropertyMap) resource.PropertyMap {
	if len(ignored) == 0 {
		return outputs
	}
	return tfbridge.InOrderOfInputs(rh.schemaOnlyShimResource.Schema(), rh.pulumiResourceInfo.GetFields(), inputs, outputs)
}
