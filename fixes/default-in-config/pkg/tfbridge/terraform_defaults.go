//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// The SDK then fills in the present default, so a resource that was made under an older one is updated or replaced.
//
//fix:flag regressions/stacks/stack-with-an-old-default.json

//fix:summary Leave SDKv2 defaults out of the configuration
//fix:needs value-shape

//fix:value schema.go MakeTerraformConfig call:makeTerraformInputsWithOptions/5
func _() resource.PropertyMap {
	return asConfigured(original,
		tfs, ps)
}

// asConfigured returns the checked inputs that belong in the configuration.
func asConfigured(inputs resource.PropertyMap, tfs shim.SchemaMap, ps map[string]*SchemaInfo) resource.PropertyMap {
	if !optin.DefaultInConfig() {
		return inputs
	}
	return resourceShape(tfs, ps).withoutTerraformDefaults(resource.NewProperty(inputs)).ObjectValue()
}

// withoutTerraformDefaults takes the defaults of the Terraform schema out of checked inputs, which hold them
// only for display. Terraform leaves them null in the configuration, and the SDK fills them in when it plans.
func (s *valueShape) withoutTerraformDefaults(v resource.PropertyValue) resource.PropertyValue {
	switch {
	case s.isSequence():
		return s.mapElements(v, (*valueShape).withoutTerraformDefaults)
	case s.isObject() && v.IsObject():
		object := v.ObjectValue().Copy()
		for key, e := range object {
			if e.IsObject() || e.IsArray() && key != reservedkeys.Defaults {
				object[key] = s.child(key).withoutTerraformDefaults(e)
			}
		}
		if defaults := object[reservedkeys.Defaults]; defaults.IsArray() {
			for _, name := range defaults.ArrayValue() {
				if name.IsString() && s.child(resource.PropertyKey(name.StringValue())).hasOnlyTerraformDefault() {
					delete(object, resource.PropertyKey(name.StringValue()))
				}
			}
		}
		return resource.NewProperty(object)
	default:
		return v
	}
}

func (s *valueShape) hasOnlyTerraformDefault() bool {
	return s.tfs != nil && (s.tfs.Default() != nil || s.tfs.DefaultFunc() != nil) && (s.ps == nil || !s.ps.HasDefault())
}
