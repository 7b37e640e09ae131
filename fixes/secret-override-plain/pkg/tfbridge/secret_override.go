//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/unstable/propertyvalue"
)

//fix:summary Honour a Secret override in SDKv2 outputs

//fix:value schema.go MakeTerraformOutput if:Sensitive
func _() bool {
	return original ||
		supportsSecrets && isMarkedSecret(ps) && !output.IsNull() && !output.IsSecret()
}

func isMarkedSecret(ps *SchemaInfo) bool { return ps != nil && ps.Secret != nil && *ps.Secret }

// The old inputs come without their secret marks, so a secret output would equal none of them.
//
//fix:value schema.go extractInputs call:matchSetElements
func _() map[int]int {
	return matchSetElements(withoutSecrets(oldArray), withoutSecrets(newArray), tfs)
}

func withoutSecrets(elements []resource.PropertyValue) []resource.PropertyValue {
	return propertyvalue.RemoveSecrets(resource.NewProperty(elements)).ArrayValue()
}
