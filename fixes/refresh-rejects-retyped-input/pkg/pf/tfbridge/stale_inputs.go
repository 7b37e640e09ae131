//go:build ignore

package tfbridge

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/convert"
)

//fix:value provider_diff.go provider.DiffWithContext call:EncodePropertyMap
func _() (tftypes.Value, error) {
	return encodeWithoutStale(rh.encoder, &checkedInputs)
}

// encodeWithoutStale drops the inputs that the present schema cannot hold. Check has accepted a program's, so those
// are an older release's, which a refresh passes on.
func encodeWithoutStale(encoder convert.Encoder, inputs *resource.PropertyMap) (tftypes.Value, error) {
	if v, err := convert.EncodePropertyMap(encoder, *inputs); err == nil {
		return v, nil
	}
	*inputs = inputs.Copy()
	maps.DeleteFunc(*inputs, func(key resource.PropertyKey, v resource.PropertyValue) bool {
		_, err := convert.EncodePropertyMap(encoder, resource.PropertyMap{key: v})
		return err != nil
	})
	return convert.EncodePropertyMap(encoder, *inputs)
}
