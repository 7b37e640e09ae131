//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:instead provider_read.go provider.ReadWithContext call:deleteDefaultsKey
func _() {
	// Only the SDKv2 bridge reads the lists of defaults.
	if optin.ReservedMapKey() {
		tfbridge.DeleteDefaultsMarkers(result.Inputs, rh.schema.Shim(), rh.pulumiResourceInfo.Fields)
	} else {
		deleteDefaultsKey(result.Inputs)
	}
}
