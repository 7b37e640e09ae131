// Package ctyvalue converts values and paths between a case's types and Terraform's.
//
// A trip through cty is also Terraform's evaluation of a value: it orders sets, drops their
// duplicates, and puts text in Unicode's composed form.
package ctyvalue

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

type secretMark struct{}

// To converts a value to the given type. Secrets become marks.
func To(v scenario.Value, ty cty.Type) (cty.Value, error) {
	typed, err := toUnmarked(v, ty)
	if err == nil && v.IsSecret() {
		typed = typed.Mark(secretMark{})
	}
	return typed, err
}

func toUnmarked(v scenario.Value, ty cty.Type) (cty.Value, error) {
	switch kind := v.Kind(); {
	case v.IsNull():
		return cty.NullVal(ty), nil
	case v.IsUnknown():
		return cty.UnknownVal(ty), nil
	case ty == cty.DynamicPseudoType:
		return toDynamic(v)
	case kind == scenario.KindBool && ty == cty.Bool:
		return cty.BoolVal(v.Text() == "true"), nil
	case kind == scenario.KindNumber && ty == cty.Number:
		return cty.ParseNumberVal(v.Text())
	case kind == scenario.KindString && ty == cty.String:
		return cty.StringVal(v.Text()), nil
	case v.IsSequence() && (ty.IsListType() || ty.IsSetType()):
		return toSequence(v, ty)
	case v.IsKeyed() && ty.IsMapType():
		if v.Len() == 0 {
			return cty.MapValEmpty(ty.ElementType()), nil
		}
		entries, err := toEntries(v, v.Keys(), func(string) cty.Type { return ty.ElementType() })
		if err != nil {
			return cty.NilVal, err
		}
		return cty.MapVal(entries), nil
	case v.IsKeyed() && ty.IsObjectType():
		fields, err := toEntries(v, slices.Collect(maps.Keys(ty.AttributeTypes())), ty.AttributeType)
		return cty.ObjectVal(fields), err
	default:
		return cty.NilVal, fmt.Errorf("%s is no %s", v, ty.FriendlyName())
	}
}

// toDynamic gives a value the type that it has when written in HCL.
func toDynamic(v scenario.Value) (cty.Value, error) {
	switch {
	case v.IsKeyed():
		entries, err := toEntries(v, v.Keys(), func(string) cty.Type { return cty.DynamicPseudoType })
		return cty.ObjectVal(entries), err
	case v.IsSequence():
		elems, err := toElements(v, cty.DynamicPseudoType)
		return cty.TupleVal(elems), err
	case v.Kind() == scenario.KindBool:
		return toUnmarked(v, cty.Bool)
	case v.Kind() == scenario.KindNumber:
		return toUnmarked(v, cty.Number)
	default:
		return toUnmarked(v, cty.String)
	}
}

func toElements(v scenario.Value, ty cty.Type) (elems []cty.Value, err error) {
	elems = make([]cty.Value, v.Len())
	for i, e := range v.Elements() {
		if elems[i], err = To(e, ty); err != nil {
			return nil, err
		}
	}
	return elems, nil
}

func toSequence(v scenario.Value, ty cty.Type) (cty.Value, error) {
	elems, err := toElements(v, ty.ElementType())
	switch {
	case err != nil:
		return cty.NilVal, err
	case ty.IsListType() && len(elems) == 0:
		return cty.ListValEmpty(ty.ElementType()), nil
	case ty.IsListType():
		return cty.ListVal(elems), nil
	case len(elems) == 0:
		return cty.SetValEmpty(ty.ElementType()), nil
	default:
		return cty.SetVal(elems), nil
	}
}

func toEntries(v scenario.Value, keys []string, typeOf func(string) cty.Type) (map[string]cty.Value, error) {
	entries := make(map[string]cty.Value, len(keys))
	for _, key := range keys {
		e, err := To(v.Get(key), typeOf(key))
		if err != nil {
			return nil, err
		}
		entries[cty.NormalizeString(key)] = e
	}
	return entries, nil
}

// FromAs is the inverse of To. A dynamic value comes back as lists and maps, whatever its own type.
func FromAs(v cty.Value, declared cty.Type) scenario.Value {
	if v.IsMarked() {
		v, _ = v.Unmark()
		return FromAs(v, declared).WithSecret(true)
	}
	ty := v.Type()
	switch {
	case v.IsNull():
		return scenario.Value{}
	case !v.IsKnown():
		return scenario.Unknown()
	case ty == cty.Bool:
		return scenario.Bool(v.True())
	case ty == cty.Number:
		return scenario.Number(v.AsBigFloat())
	case ty == cty.String:
		return scenario.String(v.AsString())
	}
	var elems []scenario.Value
	var entries map[string]scenario.Value
	if ty.IsMapType() || ty.IsObjectType() {
		entries = map[string]scenario.Value{}
	}
	for parts := v.ElementIterator(); parts.Next(); {
		key, e := parts.Element()
		inner := cty.DynamicPseudoType
		if declared.IsObjectType() {
			inner = declared.AttributeType(key.AsString())
		} else if declared.IsCollectionType() {
			inner = declared.ElementType()
		}
		if entries != nil {
			entries[key.AsString()] = FromAs(e, inner)
		} else {
			elems = append(elems, FromAs(e, inner))
		}
	}
	switch {
	case declared.IsObjectType():
		return scenario.Object(entries)
	case entries != nil:
		return scenario.Map(entries)
	case declared.IsSetType():
		return scenario.Set(elems...)
	default:
		return scenario.List(elems...)
	}
}

// Path converts a path from the provider protocol. It ends at the first set, as it would on the wire.
func Path(path *tftypes.AttributePath) scenario.Path {
	var p scenario.Path
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			p = p.Name(string(step))
		case tftypes.ElementKeyString:
			p = p.Key(string(step))
		case tftypes.ElementKeyInt:
			p = p.Index(int(step))
		default:
			return p
		}
	}
	return p
}

// WirePath is the inverse of Path.
func WirePath(path scenario.Path) *tftypes.AttributePath {
	wire := tftypes.NewAttributePath()
	for _, step := range path {
		switch step.Kind {
		case scenario.NameStep:
			wire = wire.WithAttributeName(step.Name)
		case scenario.KeyStep:
			wire = wire.WithElementKeyString(step.Name)
		case scenario.IndexStep:
			wire = wire.WithElementKeyInt(step.Index)
		}
	}
	return wire
}
