//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:needs dynamic-list-for-tuple

//fix:before dynamic.go dynamicEncoder.fromPropertyValue
func _() {
	if propertyValueIsUnknown(p) { // and so is its type
		return tftypes.NewValue(tftypes.DynamicPseudoType, tftypes.UnknownValue), nil
	}
}
