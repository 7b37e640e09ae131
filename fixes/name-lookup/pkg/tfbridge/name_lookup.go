//go:build ignore

package tfbridge

import (
	"github.com/pulumi/inflector"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Find a Terraform name without translating every field

//fix:before names.go PulumiToTerraformName
func _() {
	if usual, ok := usualTerraformName(name, tfs, ps); ok {
		return usual
	}
}

// usualTerraformName tries the two fields that a Pulumi name nearly always stands for. That spares translating every
// name of an object to find one, which takes quadratic time over all of its fields.
func usualTerraformName(name string, tfs shim.SchemaMap, ps map[string]*SchemaInfo) (string, bool) {
	if tfs == nil {
		return "", false
	}
	fits := func(key string) bool {
		_, declared := tfs.GetOk(key)
		return declared && TerraformToPulumiNameV2(key, tfs, ps) == name
	}
	underscored := PulumiToTerraformName(name, nil, nil)
	if fits(underscored) {
		return underscored, true
	}
	singular := inflector.Singularize(underscored)
	return singular, fits(singular)
}
