//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:instead provider_read.go provider.ReadWithContext call:deleteDefaultsKey
func _() {
	tfbridge.DeleteDefaultsMarkers(result.Inputs, rh.schema.Shim(), rh.pulumiResourceInfo.Fields)
}
