//go:build ignore

package tfbridge

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Import the values that a PreCheckCallback would fill in

//fix:after provider.go Provider.Read call:ExtractInputsFromOutputs
func _() {
	if isImportOrGet {
		p.restoreSupplied(ctx, res, props, inputs)
	}
}

// restoreSupplied puts back the zeros and defaults that an import leaves out, where the resource's PreCheckCallback
// would give the next Check another value in their place.
func (p *Provider) restoreSupplied(ctx context.Context, res Resource, outputs, inputs resource.PropertyMap) {
	if res.Schema.PreCheckCallback == nil {
		return
	}
	supplied, err := res.Schema.PreCheckCallback(ctx, inputs.Copy(), p.configValues.Copy())
	if err != nil { // which the Check that follows the import reports
		return
	}
	for key, v := range supplied {
		if !inputs.HasValue(key) && outputs.HasValue(key) && !outputs[key].DeepEquals(v) {
			_, field, info := getInfoFromPulumiName(key, res.TF.Schema(), res.Schema.Fields)
			inputs[key] = extractSchemaInputs(outputs[key], field, info)
		}
	}
}
