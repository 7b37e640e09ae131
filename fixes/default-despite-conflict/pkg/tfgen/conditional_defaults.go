//go:build ignore

package tfgen

import (
	"slices"

	pschema "github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Leave a default that yields to a conflict out of the SDKs

//fix:value generate_schema.go schemaGenerator.genResourceType call:genProperty#2
func _() pschema.PropertySpec {
	return withoutConditionalDefault(res, prop, original)
}

// withoutConditionalDefault leaves it to Check to fill in the default of an input that another one excludes. Generated
// code would do so whatever else the program sets.
func withoutConditionalDefault(res *resourceType, prop *variable, spec pschema.PropertySpec) pschema.PropertySpec {
	hasDefault := spec.Default != nil || spec.DefaultInfo != nil
	if hasDefault && !res.IsProvider() && !skipsDefault(prop.schema) && isExcludable(res.schema, prop.propertyName.Key) {
		spec.Default, spec.DefaultInfo = nil, nil
	}
	return spec
}

// skipsDefault reports whether Check never fills in the field's default, which then comes from generated code alone.
func skipsDefault(field shim.Schema) bool {
	_, ofSDK := field.(sdkField)
	return ofSDK && (field.Removed() != "" || field.Deprecated() != "" && !field.Required())
}

// An sdkField is one of SDKv2's. The Framework's do not tell of their conflicts, and always get their defaults.
type sdkField interface{ Excludes() []string }

// isExcludable reports whether a field cannot be set beside some other.
func isExcludable(res shim.Resource, key string) (found bool) {
	res.Schema().Range(func(name string, field shim.Schema) bool {
		if field, tells := field.(sdkField); tells {
			found = slices.ContainsFunc(field.Excludes(), func(other string) bool { return (name == key) != (other == key) })
		}
		return !found
	})
	return found
}
