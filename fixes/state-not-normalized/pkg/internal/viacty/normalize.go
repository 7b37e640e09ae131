//go:build ignore

package viacty

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// The outputs get Terraform's order in each set, so a program that indexes one reads another element.
//
//fix:flag findings/state-not-normalized.json

//fix:summary Normalize Framework values as Terraform does
//fix:needs via-cty

// Normalize returns a value of type t as Terraform would hold it. It returns the same value where it is sure that
// nothing would change, or where cty refuses it, which its next reader then reports.
func Normalize(t tftypes.Type, v tftypes.Value) tftypes.Value {
	normal, _ := Normalized(t, v)
	return normal
}

// Normalized is Normalize, and also reports whether the value went through cty.
func Normalized(t tftypes.Type, v tftypes.Value) (tftypes.Value, bool) {
	if !optin.StateNotNormalized() || isNormal(v) {
		return v, false
	}
	held, err := To(t, v)
	if err != nil {
		return v, false
	}
	normal, err := From(t, held)
	if err != nil {
		return v, false
	}
	return normal, true
}

// isNormal reports whether all of the value's text is composed, and no set in it has several elements.
func isNormal(v tftypes.Value) bool {
	var (
		text     string
		elements []tftypes.Value
		entries  map[string]tftypes.Value
	)
	switch t := v.Type(); {
	case !v.IsKnown() || v.IsNull():
	case t.Is(tftypes.String):
		return v.As(&text) == nil && norm.NFC.IsNormalString(text)
	case t.Is(tftypes.List{}), t.Is(tftypes.Set{}), t.Is(tftypes.Tuple{}):
		return v.As(&elements) == nil && (len(elements) < 2 || !t.Is(tftypes.Set{})) &&
			!slices.ContainsFunc(elements, func(e tftypes.Value) bool { return !isNormal(e) })
	case (t.Is(tftypes.Map{}) || t.Is(tftypes.Object{})) && v.As(&entries) == nil:
		for key, e := range entries {
			if !norm.NFC.IsNormalString(key) || !isNormal(e) {
				return false
			}
		}
	}
	return true
}

// NormalizeWire is Normalize for a value as the protocol carries it.
func NormalizeWire(t tftypes.Type, wire *tfprotov6.DynamicValue) *tfprotov6.DynamicValue {
	if !optin.StateNotNormalized() || wire == nil {
		return wire
	}
	v, err := wire.Unmarshal(t)
	if err != nil || isNormal(v) {
		return wire
	}
	normal, err := tfprotov6.NewDynamicValue(t, Normalize(t, v))
	if err != nil {
		return wire
	}
	return &normal
}
