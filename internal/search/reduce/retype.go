package reduce

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// retype changes a field's type and its values together.
func retype(c *scenario.Case, at edit.Address, to func(*scenario.Field) func(scenario.Value) scenario.Value) {
	convert := unchanged
	eachField(c, at, func(_ scenario.Schema, f *scenario.Field) {
		convert = to(f)
		f.Default, f.Fill, f.Always = convert(f.Default), convert(f.Fill), convert(f.Always)
		f.Rejects = convert(f.Rejects)
	})
	edit.Objects(c, at.Parent(), func(object scenario.Value) scenario.Value {
		return object.With(at.Name(), convert(object.Get(at.Name())))
	})
}

// wholeAsString makes a string of a field whose only part in the failure may be that it changes.
func wholeAsString(f *scenario.Field) func(scenario.Value) scenario.Value {
	f.Type, f.Elem, f.Block, f.MinItems, f.MaxItems, f.AttrMode, f.Nested = scenario.TypeString, nil, nil, 0, 0, false, false
	return asString
}

// asFirstElement takes the outer layer off a list or set of collections.
func asFirstElement(f *scenario.Field) func(scenario.Value) scenario.Value {
	if f.Elem == nil || !f.Elem.IsCollection() {
		return unchanged
	}
	f.Type, f.Elem, f.MinItems, f.MaxItems = f.Elem.Type, f.Elem.Elem, 0, 0
	return func(v scenario.Value) scenario.Value { return v.Index(0) }
}

func unchanged(v scenario.Value) scenario.Value { return v }

func leavesAsStrings(f *scenario.Field) func(scenario.Value) scenario.Value {
	if f.Elem == nil {
		return unchanged
	}
	f.Elem = &scenario.Field{Type: scenario.TypeString}
	return func(v scenario.Value) scenario.Value { return values.MapElements(v, asString) }
}

// asString keeps distinct values distinct, and blank ones blank.
func asString(v scenario.Value) scenario.Value {
	switch {
	case v.IsNull() || v.IsUnknown() || v.Kind() == scenario.KindString:
		return v
	case values.IsBlank(v):
		return scenario.String("").WithSecret(v.IsSecret())
	default:
		return scenario.String(v.WithSecret(false).String()).WithSecret(v.IsSecret())
	}
}
