//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// A stored value that the bridge had lost comes back, and a program that no longer has it updates the resource.
//
//fix:flag regressions/searches/unflattened-list-of-an-empty-list.json

//fix:needs respelling

//fix:value schema.go makeTerraformStateWithAssetsWithOpts call:makeTerraformInputsWithOptions/5
func _() resource.PropertyMap {
	return RespellProperties(original,
		res.TF.Schema(), res.Schema.Fields)
}

// RespellProperties gives each list and set its present name and shape, in properties that were written by a
// release which flattened it otherwise. Internal to the bridge.
func RespellProperties(props resource.PropertyMap, tfs shim.SchemaMap, ps map[string]*SchemaInfo) resource.PropertyMap {
	if !optin.FlatteningUpgradeLosesState() {
		return props
	}
	return resourceShape(tfs, ps).respell(resource.NewProperty(props)).ObjectValue()
}
