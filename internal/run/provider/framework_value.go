package provider

import (
	"maps"
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// contents returns the zero T for a value that is missing, null, unknown or of another type.
func contents[T any](v tftypes.Value) (held T) {
	if v.Type() != nil {
		_ = v.As(&held)
	}
	return held
}

func entriesOf(v tftypes.Value) map[string]tftypes.Value {
	return contents[map[string]tftypes.Value](v)
}

func withEntry(object tftypes.Value, name string, entry tftypes.Value) tftypes.Value {
	entries := maps.Clone(entriesOf(object))
	entries[name] = entry
	return tftypes.NewValue(object.Type(), entries)
}

func isKeyed(ty tftypes.Type) bool { return ty.Is(tftypes.Object{}) || ty.Is(tftypes.Map{}) }

// child returns the field of an entry, or nil for the id.
func child(f *scenario.Field, key string) *scenario.Field {
	if f.Type == scenario.TypeObject {
		return f.Block[key]
	}
	return f.Element()
}

// fromWire converts a value that the Framework hands the provider. It leaves out the id.
func fromWire(f *scenario.Field, v tftypes.Value) scenario.Value {
	switch ty := v.Type(); {
	case ty == nil || v.IsNull():
		return scenario.Value{}
	case !v.IsKnown():
		return scenario.Unknown()
	case ty.Is(tftypes.Bool):
		return scenario.Bool(contents[bool](v))
	case ty.Is(tftypes.String):
		return scenario.String(contents[string](v))
	case ty.Is(tftypes.Number):
		return scenario.Number(new(contents[big.Float](v)))
	case isKeyed(ty):
		entries := map[string]scenario.Value{}
		for key, e := range entriesOf(v) {
			if inner := child(f, key); inner != nil {
				entries[key] = fromWire(inner, e)
			}
		}
		if f.Type == scenario.TypeObject {
			return scenario.Object(entries)
		}
		return scenario.Map(entries)
	}
	var elems []scenario.Value
	for _, e := range contents[[]tftypes.Value](v) {
		elems = append(elems, fromWire(f.Element(), e))
	}
	if f.Type == scenario.TypeSet {
		return scenario.Set(elems...)
	}
	return scenario.List(elems...)
}

// toWire converts a value that fits the type. A dynamic value that is the same as in prior keeps the type
// that it has there, since a cloud knows nothing of types.
func toWire(ty tftypes.Type, v scenario.Value, prior tftypes.Value) tftypes.Value {
	if ty.Is(tftypes.DynamicPseudoType) {
		if prior.Type() != nil && fromWire(&scenario.Field{Type: scenario.TypeDynamic}, prior).Equal(v) {
			return prior
		}
		ty = writtenType(v)
	}
	if v.IsNull() {
		return tftypes.NewValue(ty, nil)
	}
	entries, elems := map[string]tftypes.Value{}, []tftypes.Value{}
	switch ty := ty.(type) {
	case tftypes.Object:
		priors := entriesOf(prior)
		for name, inner := range ty.AttributeTypes {
			entries[name] = toWire(inner, v.Get(name), priors[name])
		}
	case tftypes.Map:
		for key, e := range v.Entries() {
			entries[key] = toWire(ty.ElementType, e, tftypes.Value{})
		}
	case tftypes.List:
		elems = toWireEach(v.Elements(), func(int) tftypes.Type { return ty.ElementType })
	case tftypes.Set:
		elems = toWireEach(values.Distinct(v.Elements()), func(int) tftypes.Type { return ty.ElementType })
	case tftypes.Tuple:
		elems = toWireEach(v.Elements(), func(i int) tftypes.Type { return ty.ElementTypes[i] })
	default:
		return scalarToWire(v)
	}
	if isKeyed(ty) {
		return tftypes.NewValue(ty, entries)
	}
	return tftypes.NewValue(ty, elems)
}

func toWireEach(elems []scenario.Value, typeOf func(int) tftypes.Type) []tftypes.Value {
	converted := make([]tftypes.Value, len(elems))
	for i, e := range elems {
		converted[i] = toWire(typeOf(i), e, tftypes.Value{})
	}
	return converted
}

func scalarToWire(v scenario.Value) tftypes.Value {
	switch v.Kind() {
	case scenario.KindBool:
		return tftypes.NewValue(tftypes.Bool, v.Text() == "true")
	case scenario.KindNumber:
		const precision = 512 // Terraform's
		n, _, _ := big.ParseFloat(v.Text(), 10, precision, big.ToNearestEven)
		return tftypes.NewValue(tftypes.Number, n)
	default:
		return tftypes.NewValue(tftypes.String, v.Text())
	}
}

// writtenType returns the type that a dynamic value has when written in HCL.
func writtenType(v scenario.Value) tftypes.Type {
	switch {
	case v.IsNull():
		return tftypes.DynamicPseudoType
	case v.IsKeyed():
		types := map[string]tftypes.Type{}
		for key, e := range v.Entries() {
			types[key] = writtenType(e)
		}
		return tftypes.Object{AttributeTypes: types}
	case v.IsSequence():
		types := []tftypes.Type{}
		for _, e := range v.Elements() {
			types = append(types, writtenType(e))
		}
		return tftypes.Tuple{ElementTypes: types}
	default:
		return scalarToWire(v).Type()
	}
}

// filled replaces each unknown field of a plan by what the cloud puts there.
func filled(f *scenario.Field, planned tftypes.Value) tftypes.Value {
	switch ty := planned.Type(); {
	case !planned.IsKnown() && f.Type == scenario.TypeDynamic:
		return toWire(tftypes.DynamicPseudoType, fillOf(f), tftypes.Value{})
	case !planned.IsKnown() && !f.Fill.IsNull():
		return toWire(ty, f.Fill, tftypes.Value{})
	case !planned.IsKnown():
		return toWire(ty, fillOf(f), tftypes.Value{})
	case f.Block == nil || planned.IsNull():
		return planned
	case isKeyed(ty):
		entries := maps.Clone(entriesOf(planned))
		for key, e := range entries {
			if inner := child(f, key); inner != nil {
				entries[key] = filled(inner, e)
			}
		}
		return tftypes.NewValue(ty, entries)
	default:
		elems := []tftypes.Value{}
		for _, e := range contents[[]tftypes.Value](planned) {
			elems = append(elems, filled(f.Element(), e))
		}
		return tftypes.NewValue(ty, elems)
	}
}
