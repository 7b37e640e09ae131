//go:build ignore

package sdkv2

import (
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

//fix:summary Validate an empty list of blocks as unset

//fix:value provider.go v2Provider.ValidateResource call:configFromShim
func _() *terraform.ResourceConfig {
	return forValidation(p.tf.ResourcesMap[t], original)
}

// forValidation leaves out the empty lists of blocks, as the SDK does with a configuration that comes from Terraform.
// They stay if the configuration is valid with them, since existing programs meet a rule such as Required that way.
func forValidation(res *schema.Resource, config *terraform.ResourceConfig) *terraform.ResourceConfig {
	if res == nil || config == nil {
		return config
	}
	object := withoutEmptyBlocks(res, config.Config)
	if reflect.DeepEqual(object, config.Config) || !res.Validate(config).HasError() {
		return config
	}
	return &terraform.ResourceConfig{
		ComputedKeys: config.ComputedKeys, CtyValue: config.CtyValue, Raw: object, Config: object,
	}
}

func withoutEmptyBlocks(res *schema.Resource, object map[string]any) map[string]any {
	object = maps.Clone(object)
	for name, field := range res.SchemaMap() {
		block, ofObjects := field.Elem.(*schema.Resource)
		elements, isList := object[name].([]any)
		if !ofObjects || !isList || field.ConfigMode == schema.SchemaConfigModeAttr || field.Computed && !field.Optional {
			continue
		}
		elements = slices.Clone(elements)
		for i, e := range elements {
			if inner, ok := e.(map[string]any); ok {
				elements[i] = withoutEmptyBlocks(block, inner)
			}
		}
		if object[name] = elements; len(elements) == 0 {
			delete(object, name)
		}
	}
	return object
}
