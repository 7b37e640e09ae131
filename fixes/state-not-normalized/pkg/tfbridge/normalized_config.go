//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"golang.org/x/text/unicode/norm"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

//fix:before provider.go buildTerraformConfig call:makeTerraformInputsWithOptions
func _() {
	if optin.StateNotNormalized() && len(tfVars) > 0 {
		tfVars = withComposedText(resource.NewProperty(tfVars)).ObjectValue()
	}
}

// withComposedText does for the provider's own configuration, which never passes through cty, what that does for text.
func withComposedText(v resource.PropertyValue) resource.PropertyValue {
	switch {
	case v.IsString():
		return resource.NewProperty(norm.NFC.String(v.StringValue()))
	case v.IsArray() && len(v.ArrayValue()) > 0:
		elements := slices.Clone(v.ArrayValue())
		for i, e := range elements {
			elements[i] = withComposedText(e)
		}
		return resource.NewProperty(elements)
	case v.IsObject():
		composed := resource.PropertyMap{}
		for _, key := range v.ObjectValue().StableKeys() {
			composed[resource.PropertyKey(norm.NFC.String(string(key)))] = withComposedText(v.ObjectValue()[key])
		}
		return resource.NewProperty(composed)
	default:
		return v
	}
}
