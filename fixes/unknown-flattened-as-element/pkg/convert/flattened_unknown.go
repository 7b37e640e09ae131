//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

//fix:summary Send an unknown flattened field as an unknown collection

// A preview that takes an unknown block for unchanged shows an update or a replacement.
//
//fix:flag regressions/stacks/stack-with-an-unknown-flattened-block.json

//fix:before flattened.go flattenedEncoder.fromPropertyValue
func _() {
	// The value may turn out to be null, so not even the length is known.
	if optin.UnknownFlattenedAsElement() && propertyValueIsUnknown(v) {
		return tftypes.NewValue(enc.collectionType, tftypes.UnknownValue), nil
	}
}
