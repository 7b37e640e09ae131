//go:build ignore

package tfbridge

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:summary End a replace path at an unknown value

//fix:value provider_diff.go checkRequiresReplace call:trimElementKeyValueFromTFPath
func _() *tftypes.AttributePath {
	return upToUnknown(plannedState, original)
}

// upToUnknown ends a path at the first unknown value that it leads through. Whatever is below that may change.
func upToUnknown(planned tftypes.Value, path *tftypes.AttributePath) *tftypes.AttributePath {
	for n := 1; n < len(path.Steps()); n++ {
		prefix := tftypes.NewAttributePathWithSteps(path.Steps()[:n])
		found, _, _ := tftypes.WalkAttributePath(planned, prefix)
		if v, ok := found.(tftypes.Value); ok && !v.IsKnown() {
			return prefix
		}
	}
	return path
}
