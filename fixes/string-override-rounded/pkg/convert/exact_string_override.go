//go:build ignore

package convert

import (
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// A resource that was made with the rounded number is updated or replaced.
//
//fix:flag findings/string-override-rounded.json

//fix:summary Keep the digits of a number that Pulumi has as a string
//fix:needs inexact-number

//fix:before adapter.go newIntOverrideStringEncoder call:ParseFloat
func _() {
	if optin.StringOverrideRounded() && isBeyondFloat64(v.StringValue()) {
		return v, nil // the number encoder reads such a text as an int64
	}
}

//fix:before adapter.go newStringOverIntDecoder call:Text
func _() {
	// The shortest text that tells a float64 from its neighbours has other last digits than the number itself.
	if optin.StringOverrideRounded() && f.IsInt() && f.MantExp(nil) > float64Bits {
		return tftypes.NewValue(tftypes.String, f.Text('f', 0)), nil
	}
}

const float64Bits = 53

func isBeyondFloat64(text string) bool {
	n, err := strconv.ParseInt(text, 10, 64)
	return err == nil && big.NewInt(n).BitLen() > float64Bits
}
