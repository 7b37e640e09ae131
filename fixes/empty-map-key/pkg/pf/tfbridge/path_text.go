//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:value provider_diff.go formatAttributePathAsDetailedDiffPath call:String
func _() string {
	return tfbridge.PathText(propertyPath)
}
