package provider

import (
	"context"
	"math/big"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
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

// A kind holds the Framework's own types and functions for the values of one type. It has a struct for each kind of
// attribute and block, and they share no fields but by name.
type kind struct {
	plain, nested schema.Attribute
	block         schema.Block
	// parts sets the fields that have the kind's own types.
	parts func(*scenario.Field, builder)
}

var kinds = map[scenario.Type]kind{
	scenario.TypeBool: {plain: schema.BoolAttribute{},
		parts: parts(boolplanmodifier.RequiresReplace, boolplanmodifier.UseStateForUnknown,
			func(v types.Bool) defaults.Bool { return booldefault.StaticBool(v.ValueBool()) })},
	scenario.TypeInt: {plain: schema.Int64Attribute{},
		parts: parts(int64planmodifier.RequiresReplace, int64planmodifier.UseStateForUnknown,
			func(v types.Int64) defaults.Int64 { return int64default.StaticInt64(v.ValueInt64()) })},
	scenario.TypeFloat: {plain: schema.Float64Attribute{},
		parts: parts(float64planmodifier.RequiresReplace, float64planmodifier.UseStateForUnknown,
			func(v types.Float64) defaults.Float64 { return float64default.StaticFloat64(v.ValueFloat64()) })},
	scenario.TypeString: {plain: schema.StringAttribute{},
		parts: parts(stringplanmodifier.RequiresReplace, stringplanmodifier.UseStateForUnknown,
			func(v types.String) defaults.String { return stringdefault.StaticString(v.ValueString()) })},
	scenario.TypeDynamic: {plain: schema.DynamicAttribute{},
		parts: parts(dynamicplanmodifier.RequiresReplace, dynamicplanmodifier.UseStateForUnknown, dynamicdefault.StaticValue)},
	scenario.TypeList: {schema.ListAttribute{}, schema.ListNestedAttribute{}, schema.ListNestedBlock{},
		parts(listplanmodifier.RequiresReplace, listplanmodifier.UseStateForUnknown, listdefault.StaticValue)},
	scenario.TypeSet: {schema.SetAttribute{}, schema.SetNestedAttribute{}, schema.SetNestedBlock{},
		parts(setplanmodifier.RequiresReplace, setplanmodifier.UseStateForUnknown, setdefault.StaticValue)},
	scenario.TypeMap: {schema.MapAttribute{}, schema.MapNestedAttribute{}, nil,
		parts(mapplanmodifier.RequiresReplace, mapplanmodifier.UseStateForUnknown, mapdefault.StaticValue)},
	scenario.TypeObject: {schema.ObjectAttribute{}, schema.SingleNestedAttribute{}, schema.SingleNestedBlock{},
		parts(objectplanmodifier.RequiresReplace, objectplanmodifier.UseStateForUnknown, objectdefault.StaticValue)},
}

func parts[Modifier, Value, Default any](
	requiresReplace, useState func() Modifier, wrap func(Value) Default,
) func(*scenario.Field, builder) {
	return func(f *scenario.Field, b builder) {
		b.add("PlanModifiers", f.UseState == scenario.UseStateFirst, useState())
		b.add("PlanModifiers", f.ForceNew, requiresReplace())
		b.add("PlanModifiers", f.UseState == scenario.UseStateLast, useState())
		if !f.Default.IsNull() {
			b.set("Default", wrap(defaultOf(f).(Value)))
		}
	}
}

// A builder fills in one of those structs. It skips a field that the struct lacks, such as WriteOnly in an older Framework.
type builder struct{ reflect.Value }

func (b builder) set(name string, value any) {
	if field := b.FieldByName(name); field.IsValid() {
		field.Set(reflect.ValueOf(value))
	}
}

func (b builder) turnOn(name string, on bool) {
	if on {
		b.set(name, true)
	}
}

func (b builder) add(name string, applies bool, item any) {
	if applies {
		field := b.FieldByName(name)
		field.Set(reflect.Append(field, reflect.ValueOf(item)))
	}
}

func defaultOf(f *scenario.Field) attr.Value {
	ctx, ty := context.Background(), valueType(f)
	written, _ := tftypes.Transform(toWire(ty.TerraformType(ctx), f.Default, tftypes.Value{}), asGoLiteral)
	v, err := ty.ValueFromTerraform(ctx, written)
	if err != nil {
		panic(err) // a valid case's default fits its field
	}
	return v
}

// asGoLiteral gives a fraction the precision that it has in a provider's source.
func asGoLiteral(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
	if n := contents[big.Float](v); v.Type().Is(tftypes.Number) && !n.IsInt() {
		x, _ := n.Float64()
		return tftypes.NewValue(tftypes.Number, x), nil
	}
	return v, nil
}
