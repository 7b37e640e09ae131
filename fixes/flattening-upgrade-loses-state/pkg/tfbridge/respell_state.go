//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:needs respelling

//fix:value schema.go makeTerraformStateWithAssetsWithOpts call:makeTerraformInputsWithOptions/5
func _() resource.PropertyMap {
	return RespellProperties(original, res.TF.Schema(), res.Schema.Fields)
}
