//go:build ignore

package tfbridge

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:after provider_diff.go provider.DiffWithContext call:Unmarshal
func _() {
	if lowered, changed := withFloat64Fractions(plannedStateValue); changed {
		plannedStateValue = lowered
	}
}

// withFloat64Fractions gives a plan the precision that the prior state was lowered to. SDKv2 returns each number with
// 512 bits, even one that it leaves alone. It says whether any changed, since Equal takes exponential time on nested sets.
func withFloat64Fractions(planned tftypes.Value) (lowered tftypes.Value, changed bool) {
	lowered, err := tftypes.Transform(planned, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		n := new(big.Float)
		if !v.IsKnown() || v.IsNull() || !v.Type().Is(tftypes.Number) || v.As(&n) != nil || n.IsInt() {
			return v, nil
		}
		rounded, accuracy := n.Float64()
		changed = changed || accuracy != big.Exact
		return tftypes.NewValue(tftypes.Number, rounded), nil
	})
	return lowered, changed && err == nil
}
