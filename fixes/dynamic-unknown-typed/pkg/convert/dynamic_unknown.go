//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:summary Send an unknown dynamic value without a type

//fix:instead dynamic.go dynamicEncoder.fromPropertyValue return#1
func _() {
	// The type is as unknown as the value.
	return tftypes.NewValue(tftypes.DynamicPseudoType, tftypes.UnknownValue), nil
}

// A list cannot hold an element of no type.
//
//fix:value dynamic.go dynamicEncoder.fromPropertyValue if:TypeFromElements
func _() bool {
	return original && !p.ContainsUnknowns()
}
