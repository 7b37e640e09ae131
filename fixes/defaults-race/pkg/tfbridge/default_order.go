//go:build ignore

package tfbridge

import (
	"iter"
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Apply conflicting defaults in a fixed order

//fix:value schema.go conversionContext.applyDefaults range:ps
func _() iter.Seq2[string, *SchemaInfo] {
	return inOrderOfDefaults(olds, tfs, original)
}

// inOrderOfDefaults settles which of two defaults that exclude each other is applied: the one that the resource
// already has, or else the one whose name comes first.
func inOrderOfDefaults(
	olds resource.PropertyMap, tfs shim.SchemaMap, fields map[string]*SchemaInfo,
) iter.Seq2[string, *SchemaInfo] {
	var stored, others []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if fields[name].HasDefault() && olds.HasValue(resource.PropertyKey(TerraformToPulumiNameV2(name, tfs, fields))) {
			stored = append(stored, name)
		} else {
			others = append(others, name)
		}
	}
	return func(yield func(string, *SchemaInfo) bool) {
		for _, name := range slices.Concat(stored, others) {
			if !yield(name, fields[name]) {
				return
			}
		}
	}
}
