//go:build ignore

package convert

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/mutantswitch"
)

// dca4c2c85: no string but the empty one is taken for a number.
//
//fix:value number.go numberEncoder.fromPropertyValue if:ok
func _() bool {
	return original && !mutantswitch.On(2940)
}

// c16e1ab80: a null of no type is sent as a null object.
//
//fix:before dynamic.go dynamicEncoder.fromPropertyValue
func _() {
	if p.IsNull() && mutantswitch.On(3066) {
		return tftypes.NewValue(tftypes.Object{}, nil), nil
	}
}
