package provider

import (
	"context"
	"math/big"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The Framework has a type for each kind of attribute, and they share no fields.

func plainAttribute(f *scenario.Field) schema.Attribute {
	switch f.Type {
	case scenario.TypeBool:
		return schema.BoolAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive,
			PlanModifiers: modifiers(f, boolplanmodifier.RequiresReplace, boolplanmodifier.UseStateForUnknown),
			Default:       static(f, func(v types.Bool) defaults.Bool { return booldefault.StaticBool(v.ValueBool()) }),
		}
	case scenario.TypeInt:
		return schema.Int64Attribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive,
			PlanModifiers: modifiers(f, int64planmodifier.RequiresReplace, int64planmodifier.UseStateForUnknown),
			Default:       static(f, func(v types.Int64) defaults.Int64 { return int64default.StaticInt64(v.ValueInt64()) }),
		}
	case scenario.TypeFloat:
		return schema.Float64Attribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive,
			PlanModifiers: modifiers(f, float64planmodifier.RequiresReplace, float64planmodifier.UseStateForUnknown),
			Default:       static(f, func(v types.Float64) defaults.Float64 { return float64default.StaticFloat64(v.ValueFloat64()) }),
		}
	case scenario.TypeString:
		return schema.StringAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive,
			PlanModifiers: modifiers(f, stringplanmodifier.RequiresReplace, stringplanmodifier.UseStateForUnknown),
			Default:       static(f, func(v types.String) defaults.String { return stringdefault.StaticString(v.ValueString()) }),
		}
	case scenario.TypeList:
		return schema.ListAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, ElementType: valueType(f.Element()),
			PlanModifiers: modifiers(f, listplanmodifier.RequiresReplace, listplanmodifier.UseStateForUnknown),
			Default:       static(f, listdefault.StaticValue), Validators: listLimits(f),
		}
	case scenario.TypeSet:
		return schema.SetAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, ElementType: valueType(f.Element()),
			PlanModifiers: modifiers(f, setplanmodifier.RequiresReplace, setplanmodifier.UseStateForUnknown),
			Default:       static(f, setdefault.StaticValue), Validators: setLimits(f),
		}
	case scenario.TypeMap:
		return schema.MapAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, ElementType: valueType(f.Element()),
			PlanModifiers: modifiers(f, mapplanmodifier.RequiresReplace, mapplanmodifier.UseStateForUnknown),
			Default:       static(f, mapdefault.StaticValue), Validators: mapLimits(f),
		}
	case scenario.TypeObject:
		return schema.ObjectAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, AttributeTypes: fieldTypes(f.Block),
			PlanModifiers: modifiers(f, objectplanmodifier.RequiresReplace, objectplanmodifier.UseStateForUnknown),
			Default:       static(f, objectdefault.StaticValue),
		}
	default:
		return schema.DynamicAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive,
			PlanModifiers: modifiers(f, dynamicplanmodifier.RequiresReplace, dynamicplanmodifier.UseStateForUnknown),
			Default:       static(f, dynamicdefault.StaticValue),
		}
	}
}

func nestedAttribute(f *scenario.Field) schema.Attribute {
	attributes, _ := members(f.Block)
	element := schema.NestedAttributeObject{Attributes: attributes}
	switch f.Type {
	case scenario.TypeList:
		return schema.ListNestedAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, NestedObject: element,
			PlanModifiers: modifiers(f, listplanmodifier.RequiresReplace, listplanmodifier.UseStateForUnknown),
			Default:       static(f, listdefault.StaticValue), Validators: listLimits(f),
		}
	case scenario.TypeSet:
		return schema.SetNestedAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, NestedObject: element,
			PlanModifiers: modifiers(f, setplanmodifier.RequiresReplace, setplanmodifier.UseStateForUnknown),
			Default:       static(f, setdefault.StaticValue), Validators: setLimits(f),
		}
	case scenario.TypeMap:
		return schema.MapNestedAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, NestedObject: element,
			PlanModifiers: modifiers(f, mapplanmodifier.RequiresReplace, mapplanmodifier.UseStateForUnknown),
			Default:       static(f, mapdefault.StaticValue), Validators: mapLimits(f),
		}
	default:
		return schema.SingleNestedAttribute{
			Required: f.Required, Optional: f.Optional, Computed: f.Computed, Sensitive: f.Sensitive, Attributes: attributes,
			PlanModifiers: modifiers(f, objectplanmodifier.RequiresReplace, objectplanmodifier.UseStateForUnknown),
			Default:       static(f, objectdefault.StaticValue),
		}
	}
}

// static returns the field's default, or nil.
func static[Value, Default any](f *scenario.Field, wrap func(Value) Default) (none Default) {
	if f.Default.IsNull() {
		return none
	}
	ctx, ty := context.Background(), valueType(f)
	written, _ := tftypes.Transform(toWire(ty.TerraformType(ctx), f.Default, tftypes.Value{}), asGoLiteral)
	v, err := ty.ValueFromTerraform(ctx, written)
	if err != nil {
		panic(err) // a valid case's default fits its field
	}
	return wrap(v.(Value))
}

// asGoLiteral gives a fraction the precision that it has in a provider's source.
func asGoLiteral(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
	if n := contents[big.Float](v); v.Type().Is(tftypes.Number) && !n.IsInt() {
		x, _ := n.Float64()
		return tftypes.NewValue(tftypes.Number, x), nil
	}
	return v, nil
}
