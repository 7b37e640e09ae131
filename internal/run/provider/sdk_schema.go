package provider

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/mitchellh/copystructure"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var sdkTypes = map[scenario.Type]schema.ValueType{
	scenario.TypeBool: schema.TypeBool, scenario.TypeInt: schema.TypeInt, scenario.TypeFloat: schema.TypeFloat,
	scenario.TypeString: schema.TypeString, scenario.TypeList: schema.TypeList, scenario.TypeSet: schema.TypeSet,
	scenario.TypeMap: schema.TypeMap,
}

func sdkFields(fields scenario.Schema) map[string]*schema.Schema {
	built := make(map[string]*schema.Schema, len(fields))
	for name, f := range fields {
		built[name] = sdkField(f)
	}
	return built
}

func sdkField(f *scenario.Field) *schema.Schema {
	s := &schema.Schema{
		Type:             sdkTypes[f.Type],
		Required:         f.Required,
		Optional:         f.Optional,
		Computed:         f.Computed,
		Sensitive:        f.Sensitive,
		ForceNew:         f.ForceNew,
		MinItems:         f.MinItems,
		MaxItems:         f.MaxItems,
		ConflictsWith:    f.ConflictsWith,
		RequiredWith:     f.RequiredWith,
		ExactlyOneOf:     f.ExactlyOneOf,
		DiffSuppressFunc: code.Suppressors[string(f.Suppress)],
	}
	setWriteOnly(s, f.WriteOnly)
	switch {
	case f.Block != nil:
		s.Elem = &schema.Resource{Schema: sdkFields(f.Block)}
	case f.Elem != nil:
		s.Elem = sdkField(f.Elem)
	}
	if f.DefaultFunc != "" {
		s.DefaultFunc = func() (any, error) { return toSDK(s, f.Default), nil }
		s.Required, s.Optional = f.DefaultFunc == scenario.DefaultFuncRequired, f.DefaultFunc == scenario.DefaultFuncOptional
	} else if !f.Default.IsNull() {
		s.Default = toSDK(s, f.Default)
	}
	if !f.Rejects.IsNull() {
		s.ValidateFunc = func(v any, key string) (_ []string, errs []error) {
			if v == toSDK(s, f.Rejects) {
				errs = append(errs, fmt.Errorf("%s: %s", key, stock.Rejection))
			}
			return nil, errs
		}
	}
	if f.Deprecated {
		s.Deprecated = stock.Deprecation
	}
	if f.AttrMode {
		s.ConfigMode = schema.SchemaConfigModeAttr
	}
	if f.LowerState {
		s.StateFunc = code.StateFuncs["lower"]
	}
	switch {
	case f.LowerHash:
		s.Set = code.Hashes["lower"]
	case f.HashFields != nil:
		s.Set = hashOfFields(s.Elem.(*schema.Resource), f.HashFields)
	}
	return s
}

// hashOfFields is written as real providers write theirs: it relies on the SDK's promise that a
// field which is present has its declared type, and panics for a caller that breaks it.
func hashOfFields(block *schema.Resource, names []string) schema.SchemaSetFunc {
	return func(element any) int {
		fields, _ := element.(map[string]any) // nil for a block with nothing set
		var buf bytes.Buffer
		for _, name := range names {
			v, present := fields[name]
			if !present {
				v = block.Schema[name].ZeroValue()
			}
			switch block.Schema[name].Type {
			case schema.TypeString:
				fmt.Fprintf(&buf, "%q-", v.(string))
			case schema.TypeInt:
				fmt.Fprintf(&buf, "%d-", v.(int))
			case schema.TypeBool:
				fmt.Fprintf(&buf, "%t-", v.(bool))
			default:
				schema.SerializeValueForHash(&buf, v, block.Schema[name])
			}
		}
		return schema.HashString(buf.String())
	}
}

// The SDK copies the whole schema before each CustomizeDiff, which may turn on a field's ForceNew. Left to reflection,
// that copy takes a fourteenth of the time of a search.
func init() {
	copystructure.Copiers[reflect.TypeFor[schema.Schema]()] = func(s any) (any, error) { return copyField(s.(schema.Schema)), nil }
}

func copyField(s schema.Schema) schema.Schema {
	switch elem := s.Elem.(type) {
	case *schema.Schema:
		s.Elem = new(copyField(*elem))
	case *schema.Resource:
		block := *elem
		block.Schema = maps.Clone(elem.Schema)
		for name, field := range elem.Schema {
			block.Schema[name] = new(copyField(*field))
		}
		s.Elem = &block
	}
	return s
}
