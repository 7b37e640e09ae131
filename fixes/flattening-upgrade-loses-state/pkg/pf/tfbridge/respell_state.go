//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:value resource_state.go provider.parseAndUpgradeResourceState call:EncodePropertyMap/2
func _() resource.PropertyMap {
	return rh.respell(original)
}

//fix:before provider_diff.go provider.DiffWithContext call:EncodePropertyMap
func _() {
	// In a refresh, the inputs are those that an older release stored.
	if respelled := rh.respell(checkedInputs); !respelled.DeepEqualsIncludeUnknowns(checkedInputs) {
		checkedInputs = respelled
	}
}

func (rh *resourceHandle) respell(props resource.PropertyMap) resource.PropertyMap {
	return tfbridge.RespellProperties(props, rh.schemaOnlyShimResource.Schema(), rh.pulumiResourceInfo.GetFields())
}
