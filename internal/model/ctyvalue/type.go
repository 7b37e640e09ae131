package ctyvalue

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ResourceType returns the type of a resource with the given fields, and those that name its object.
func ResourceType(schema scenario.Schema, identity scenario.Identity) cty.Type {
	types := fieldTypes(schema)
	maps.Copy(types, fieldTypes(identity.Fields()))
	return cty.Object(types)
}

func fieldTypes(schema scenario.Schema) map[string]cty.Type {
	types := make(map[string]cty.Type, len(schema))
	for name, f := range schema {
		types[name] = TypeOf(f)
	}
	return types
}

// TypeOf returns the type of a field's values.
func TypeOf(f *scenario.Field) cty.Type {
	switch f.Kind() {
	case scenario.KindBool:
		return cty.Bool
	case scenario.KindNumber:
		return cty.Number
	case scenario.KindString:
		return cty.String
	case scenario.KindUnknown:
		return cty.DynamicPseudoType
	case scenario.KindList:
		return cty.List(TypeOf(f.Element()))
	case scenario.KindSet:
		return cty.Set(TypeOf(f.Element()))
	case scenario.KindMap:
		return cty.Map(TypeOf(f.Element()))
	default:
		return cty.Object(fieldTypes(f.Block))
	}
}
