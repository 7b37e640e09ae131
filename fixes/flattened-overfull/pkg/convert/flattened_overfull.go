//go:build ignore

package convert

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

//fix:after flattened.go flattenedDecoder.toPropertyValue call:As
func _() {
	// Size validators apply only to the configuration. The raw state delta keeps the other elements of a state.
	if optin.FlattenedOverfull() && len(list) > 1 {
		list = list[:1]
	}
}
