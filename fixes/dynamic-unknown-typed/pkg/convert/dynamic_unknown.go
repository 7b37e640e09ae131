//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:summary Send an unknown dynamic value without a type
//fix:needs dynamic-list-for-tuple

//fix:instead dynamic.go dynamicEncoder.fromPropertyValue return#1
func _() {
	// The type is as unknown as the value.
	return tftypes.NewValue(tftypes.DynamicPseudoType, tftypes.UnknownValue), nil
}
