//go:build ignore

package tfbridge

import (
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Pass over a stored asset that no field takes

//fix:instead schema.go getAssetTable call:Assertf
func _() {
	if info == nil {
		return v, nil
	}
}

//fix:before schema.go conversionContext.makeTerraformInput
func _() {
	// An older release can have stored one in a field that is gone, or has another type now.
	if (v.IsAsset() || v.IsArchive()) && (tfs == nil || tfs.Type() != shim.TypeString) && (ps == nil || ps.Asset == nil) {
		return nil, nil
	}
}
