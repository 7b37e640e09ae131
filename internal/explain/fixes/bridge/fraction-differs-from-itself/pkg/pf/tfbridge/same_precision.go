//go:build ignore

package tfbridge

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:after provider_diff.go provider.DiffWithContext call:Unmarshal
func _() {
	if lowered := withFloat64Fractions(plannedStateValue); !lowered.Equal(plannedStateValue) {
		plannedStateValue = lowered
	}
}

// withFloat64Fractions gives a plan the precision that the prior state was lowered to. SDKv2 returns each number with
// 512 bits, even one that it leaves alone.
func withFloat64Fractions(planned tftypes.Value) tftypes.Value {
	lowered, err := tftypes.Transform(planned, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		n := new(big.Float)
		if !v.IsKnown() || v.IsNull() || !v.Type().Is(tftypes.Number) || v.As(&n) != nil || n.IsInt() {
			return v, nil
		}
		rounded, _ := n.Float64()
		return tftypes.NewValue(tftypes.Number, rounded), nil
	})
	if err != nil {
		return planned
	}
	return lowered
}
