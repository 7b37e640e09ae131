//go:build ignore

// Package viacty takes the protocol's values through cty, in which Terraform holds every value. That sorts each set,
// merges its equal elements, and composes Unicode text.
package viacty

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"
)

//fix:summary Add helpers that take protocol values through cty

// Type converts a type.
func Type(t tftypes.Type) cty.Type {
	switch t := t.(type) {
	case tftypes.List:
		return cty.List(Type(t.ElementType))
	case tftypes.Set:
		return cty.Set(Type(t.ElementType))
	case tftypes.Map:
		return cty.Map(Type(t.ElementType))
	case tftypes.Tuple:
		elements := make([]cty.Type, len(t.ElementTypes))
		for i, element := range t.ElementTypes {
			elements[i] = Type(element)
		}
		return cty.Tuple(elements)
	case tftypes.Object:
		attributes := make(map[string]cty.Type, len(t.AttributeTypes))
		for name, attribute := range t.AttributeTypes {
			attributes[name] = Type(attribute)
		}
		return cty.Object(attributes)
	}
	switch {
	case t.Is(tftypes.String):
		return cty.String
	case t.Is(tftypes.Number):
		return cty.Number
	case t.Is(tftypes.Bool):
		return cty.Bool
	default:
		return cty.DynamicPseudoType
	}
}

// To converts a value of type t.
func To(t tftypes.Type, v tftypes.Value) (cty.Value, error) {
	wire, err := tfprotov6.NewDynamicValue(t, v)
	if err != nil {
		return cty.NilVal, err
	}
	return ctymsgpack.Unmarshal(wire.MsgPack, Type(t))
}

// From is the inverse of To.
func From(t tftypes.Type, v cty.Value) (tftypes.Value, error) {
	wire, err := ctymsgpack.Marshal(v, Type(t))
	if err != nil {
		return tftypes.Value{}, err
	}
	return tfprotov6.DynamicValue{MsgPack: wire}.Unmarshal(t)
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
