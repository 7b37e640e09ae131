//go:build ignore

// Package viacty takes the protocol's values through cty, in which Terraform holds every value. That sorts each set,
// merges its equal elements, and composes Unicode text.
package viacty

import (
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"
)

// Type converts a type.
func Type(t tftypes.Type) (cty.Type, error) {
	text, err := json.Marshal(t)
	if err != nil {
		return cty.NilType, err
	}
	return ctyjson.UnmarshalType(text)
}

// To converts a value of type t.
func To(t tftypes.Type, v tftypes.Value) (cty.Value, error) {
	wire, err := tfprotov6.NewDynamicValue(t, v)
	if err != nil {
		return cty.NilVal, err
	}
	ty, err := Type(t)
	if err != nil {
		return cty.NilVal, err
	}
	return ctymsgpack.Unmarshal(wire.MsgPack, ty)
}

// From is the inverse of To.
func From(t tftypes.Type, v cty.Value) (tftypes.Value, error) {
	ty, err := Type(t)
	if err != nil {
		return tftypes.Value{}, err
	}
	var wire tfprotov6.DynamicValue
	if wire.MsgPack, err = ctymsgpack.Marshal(v, ty); err != nil {
		return tftypes.Value{}, err
	}
	return wire.Unmarshal(t)
}

// Merge returns what merge makes of two values of type t.
func Merge(t tftypes.Type, a, b tftypes.Value, merge func(a, b cty.Value) cty.Value) (tftypes.Value, error) {
	first, err := To(t, a)
	if err != nil {
		return tftypes.Value{}, err
	}
	second, err := To(t, b)
	if err != nil {
		return tftypes.Value{}, err
	}
	return From(t, merge(first, second))
}
