package provider

import (
	"context"
	"fmt"
	"regexp"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func describeFramework(attributes map[string]schema.Attribute, blocks map[string]schema.Block) (fields scenario.Schema, err error) {
	fields = scenario.Schema{}
	for name, a := range attributes {
		if fields[name], err = describeAttribute(a); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	for name, b := range blocks {
		f := &scenario.Field{Type: scenario.TypeObject, Optional: true}
		var inside schema.NestedBlockObject
		switch b := b.(type) {
		case schema.ListNestedBlock:
			f.Type, inside = scenario.TypeList, b.NestedObject
			describeLimits(f, b.Validators)
		case schema.SetNestedBlock:
			f.Type, inside = scenario.TypeSet, b.NestedObject
			describeLimits(f, b.Validators)
		case schema.SingleNestedBlock:
			inside.Attributes, inside.Blocks = b.Attributes, b.Blocks
		}
		if f.Block, err = describeFramework(inside.Attributes, inside.Blocks); err != nil {
			return nil, fmt.Errorf("%s.%w", name, err)
		}
		fields[name] = f
	}
	return fields, nil
}

func describeAttribute(a schema.Attribute) (f *scenario.Field, err error) {
	nested := func(ty scenario.Type, attributes map[string]schema.Attribute) {
		f = &scenario.Field{Type: ty, Nested: true}
		f.Block, err = describeFramework(attributes, nil)
	}
	switch a := a.(type) {
	case schema.ListNestedAttribute:
		nested(scenario.TypeList, a.NestedObject.Attributes)
	case schema.SetNestedAttribute:
		nested(scenario.TypeSet, a.NestedObject.Attributes)
	case schema.MapNestedAttribute:
		nested(scenario.TypeMap, a.NestedObject.Attributes)
	case schema.SingleNestedAttribute:
		nested(scenario.TypeObject, a.Attributes)
	default:
		var holder scenario.Schema
		wrapped := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"it": a.GetType().TerraformType(context.Background())}}
		text, _ := wrapped.MarshalJSON() //nolint:staticcheck // it is the only way to the JSON of a type, and cannot fail here
		holder, err = declared.OfType(text)
		f = holder["it"]
	}
	if err != nil {
		return nil, err
	}
	if _, isFloat := a.(schema.Float64Attribute); !isFloat && edit.Leaf(f).Type == scenario.TypeFloat {
		edit.Leaf(f).Type = scenario.TypeInt
	}
	writeOnly, ok := a.(interface{ IsWriteOnly() bool }) // an older Framework has no such thing
	f.Required, f.Optional, f.Computed, f.Sensitive = a.IsRequired(), a.IsOptional(), a.IsComputed(), a.IsSensitive()
	f.WriteOnly = ok && writeOnly.IsWriteOnly()
	return f, nil
}

var sizeLimit = regexp.MustCompile(`at (least|most) (\d+) elements`)

// describeLimits reads a block's size limits from its validators' descriptions, as the bridge does.
func describeLimits[V validator.Describer](f *scenario.Field, validators []V) {
	for _, v := range validators {
		for _, limit := range sizeLimit.FindAllStringSubmatch(v.Description(context.Background()), -1) {
			*map[string]*int{"least": &f.MinItems, "most": &f.MaxItems}[limit[1]], _ = strconv.Atoi(limit[2])
		}
	}
}
