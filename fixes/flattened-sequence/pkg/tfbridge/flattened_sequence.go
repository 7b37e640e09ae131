//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// An empty inner list was sent as no element, so a resource that has one is updated or replaced.
//
//fix:flag regressions/releases/flattened-empty-set-settles.json

//fix:summary Tell an inner list from an unflattened one
//fix:needs value-shape

//fix:value schema.go conversionContext.makeTerraformInput if:IsArray#1
func _() bool {
	return original && !isInnerSequence(val, tfs, ps)
}

//fix:value provider.go markWronglyTypedMaxItemsOneStateDiff if:IsArray
func _() bool {
	return original && !isInnerSequence(localValue, localSchema, info)
}

// isInnerSequence reports whether an array is the one element of a flattened list, and not the list itself.
func isInnerSequence(array resource.PropertyValue, tfs shim.Schema, ps *SchemaInfo) bool {
	return optin.FlattenedSequence() && (&valueShape{tfs: tfs, ps: ps}).isLoneElement(array)
}
