//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:before flattened.go flattenedEncoder.fromPropertyValue
func _() {
	// The value may turn out to be null, so not even the length is known.
	if propertyValueIsUnknown(v) {
		return tftypes.NewValue(enc.collectionType, tftypes.UnknownValue), nil
	}
}
