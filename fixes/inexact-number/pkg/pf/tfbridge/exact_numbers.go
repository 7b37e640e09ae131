//go:build ignore

package tfbridge

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:value resource_state.go provider.upgradeResourceState if:Prec
func _() bool {
	return original && !isInexactInteger(&n)
}

// isInexactInteger tells a whole number of 64 bits that a float64 would round.
func isInexactInteger(n *big.Float) bool {
	_, asInteger := n.Int64()
	_, asFloat := n.Float64()
	return n.IsInt() && asInteger == big.Exact && asFloat != big.Exact
}

//fix:before provider_plan.go provider.plan
func _() {
	if exact := inexactIntegers(priorState.Value); len(exact) > 0 {
		checkedInputs = p.withDigitsOf(exact, typeName, checkedInputs)
	}
}

// inexactIntegers returns those that a state holds, by the float64 that Pulumi has for each.
func inexactIntegers(state tftypes.Value) map[float64]tftypes.Value {
	found := map[float64]tftypes.Value{}
	_ = tftypes.Walk(state, func(_ *tftypes.AttributePath, v tftypes.Value) (bool, error) { // the callback never fails
		if n := numberIn(v); n != nil && isInexactInteger(n) {
			rounded, _ := n.Float64()
			found[rounded] = v
		}
		return true, nil
	})
	return found
}

// withDigitsOf gives back their digits to the numbers that came into the inputs from the state, as in an import.
func (p *provider) withDigitsOf(exact map[float64]tftypes.Value, typeName string, config tftypes.Value) tftypes.Value {
	restored, err := tftypes.Transform(config, func(path *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if n := numberIn(v); n != nil && !isInexactInteger(n) {
			rounded, _ := n.Float64()
			if stored, ok := exact[rounded]; ok {
				return stored, nil
			}
		}
		return v, nil
	})
	if err != nil {
		return config
	}
	return restored
}

func numberIn(v tftypes.Value) *big.Float {
	n := new(big.Float)
	if !v.IsKnown() || v.IsNull() || !v.Type().Is(tftypes.Number) || v.As(&n) != nil {
		return nil
	}
	return n
}
