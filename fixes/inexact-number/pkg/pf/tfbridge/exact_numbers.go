//go:build ignore

package tfbridge

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge/info"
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
		checkedInputs = withDigitsOf(exact, checkedInputs, p.info.Resources[typeName].GetFields())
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
func withDigitsOf(exact map[float64]tftypes.Value, config tftypes.Value, fields map[string]*info.Schema) tftypes.Value {
	restored, err := tftypes.Transform(config, func(path *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if n := numberIn(v); n != nil && !isInexactInteger(n) && !isWrittenAsString(fields, path) {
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

// isWrittenAsString reports whether Pulumi has a number as a string, which loses no digits.
func isWrittenAsString(fields map[string]*info.Schema, path *tftypes.AttributePath) bool {
	at := &info.Schema{Fields: fields}
	for _, step := range path.Steps() {
		name, isField := step.(tftypes.AttributeName)
		if !isField || at.Fields == nil { // a single object has its fields in Elem, as a list of them does
			at = at.Elem
		}
		if at != nil && isField {
			at = at.Fields[string(name)]
		}
		if at == nil {
			return false
		}
	}
	return at.Type == "string"
}

func numberIn(v tftypes.Value) *big.Float {
	n := new(big.Float)
	if !v.IsKnown() || v.IsNull() || !v.Type().Is(tftypes.Number) || v.As(&n) != nil {
		return nil
	}
	return n
}
