package provider

import (
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/mapvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/objectvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func frameworkSchema(fields scenario.Schema) schema.Schema {
	attributes, blocks := members(fields)
	attributes["id"] = plainAttribute(&scenario.Field{Type: scenario.TypeString, Computed: true, UseState: scenario.UseStateLast})
	return schema.Schema{Attributes: attributes, Blocks: blocks}
}

func members(fields scenario.Schema) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for name, f := range fields {
		switch {
		case f.IsBlock() || f.IsSingleBlock():
			blocks[name] = nestedBlock(f)
		case f.Nested:
			attributes[name] = withWriteOnly(nestedAttribute(f), f.WriteOnly)
		default:
			attributes[name] = withWriteOnly(plainAttribute(f), f.WriteOnly)
		}
	}
	return attributes, blocks
}

// withWriteOnly sets the field by its name, since an older Framework lacks it in all thirteen types.
func withWriteOnly(a schema.Attribute, on bool) schema.Attribute {
	if !on {
		return a
	}
	editable := reflect.New(reflect.TypeOf(a)).Elem()
	editable.Set(reflect.ValueOf(a))
	if field := editable.FieldByName("WriteOnly"); field.IsValid() {
		field.SetBool(true)
	}
	return editable.Interface().(schema.Attribute)
}

// nestedBlock makes a required block one that must be written, since the Framework has no such flag.
func nestedBlock(f *scenario.Field) schema.Block {
	attributes, blocks := members(f.Block)
	element := schema.NestedBlockObject{Attributes: attributes, Blocks: blocks}
	switch f.Type {
	case scenario.TypeList:
		return schema.ListNestedBlock{
			NestedObject: element, Validators: append(listLimits(f), ifRequired(f, listvalidator.IsRequired)...),
			PlanModifiers: modifiers(f, listplanmodifier.RequiresReplace, listplanmodifier.UseStateForUnknown),
		}
	case scenario.TypeSet:
		return schema.SetNestedBlock{
			NestedObject: element, Validators: append(setLimits(f), ifRequired(f, setvalidator.IsRequired)...),
			PlanModifiers: modifiers(f, setplanmodifier.RequiresReplace, setplanmodifier.UseStateForUnknown),
		}
	default:
		return schema.SingleNestedBlock{
			Attributes: attributes, Blocks: blocks, Validators: ifRequired(f, objectvalidator.IsRequired),
			PlanModifiers: modifiers(f, objectplanmodifier.RequiresReplace, objectplanmodifier.UseStateForUnknown),
		}
	}
}

func ifRequired[Validator any](f *scenario.Field, isRequired func() Validator) []Validator {
	if f.Required {
		return []Validator{isRequired()}
	}
	return nil
}

func modifiers[Modifier any](f *scenario.Field, requiresReplace, useState func() Modifier) (all []Modifier) {
	if f.UseState == scenario.UseStateFirst {
		all = append(all, useState())
	}
	if f.ForceNew {
		all = append(all, requiresReplace())
	}
	if f.UseState == scenario.UseStateLast {
		all = append(all, useState())
	}
	return all
}

// limits returns the validators for a size. The bridge reads a block's limit from their descriptions.
func limits[Validator any](f *scenario.Field, atLeast, atMost Validator) (all []Validator) {
	if f.MinItems > 0 {
		all = append(all, atLeast)
	}
	if f.MaxItems > 0 {
		all = append(all, atMost)
	}
	return all
}

func listLimits(f *scenario.Field) []validator.List {
	return limits[validator.List](f, listvalidator.SizeAtLeast(f.MinItems), listvalidator.SizeAtMost(f.MaxItems))
}

func setLimits(f *scenario.Field) []validator.Set {
	return limits[validator.Set](f, setvalidator.SizeAtLeast(f.MinItems), setvalidator.SizeAtMost(f.MaxItems))
}

func mapLimits(f *scenario.Field) []validator.Map {
	return limits[validator.Map](f, mapvalidator.SizeAtLeast(f.MinItems), mapvalidator.SizeAtMost(f.MaxItems))
}

var scalarTypes = map[scenario.Type]attr.Type{
	scenario.TypeBool: types.BoolType, scenario.TypeInt: types.Int64Type, scenario.TypeFloat: types.Float64Type,
	scenario.TypeString: types.StringType, scenario.TypeDynamic: types.DynamicType,
}

func valueType(f *scenario.Field) attr.Type {
	switch f.Type {
	case scenario.TypeList:
		return types.ListType{ElemType: valueType(f.Element())}
	case scenario.TypeSet:
		return types.SetType{ElemType: valueType(f.Element())}
	case scenario.TypeMap:
		return types.MapType{ElemType: valueType(f.Element())}
	case scenario.TypeObject:
		return types.ObjectType{AttrTypes: fieldTypes(f.Block)}
	default:
		return scalarTypes[f.Type]
	}
}

func fieldTypes(fields scenario.Schema) map[string]attr.Type {
	all := make(map[string]attr.Type, len(fields))
	for name, f := range fields {
		all[name] = valueType(f)
	}
	return all
}
