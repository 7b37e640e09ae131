package gotest

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// The functions here are the code of a Framework test's provider. The rehearsal calls them, and the test
// gets a copy of each that it needs, so they may use only each other and what a test can import.

// must panics if the test's own data is wrong.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// fromJSON reads a value as Terraform's state spells it.
func fromJSON(typ tftypes.Type, text string) tftypes.Value {
	v, err := tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(typ)
	must(err)
	return v
}

// valueOf is fromJSON for the Framework's own types.
func valueOf(typ attr.Type, text string) attr.Value {
	ctx := context.Background()
	v, err := typ.ValueFromTerraform(ctx, fromJSON(typ.TerraformType(ctx), text))
	must(err)
	return v
}

// fieldsOf returns a copy of the entries of an object or a map.
func fieldsOf(v tftypes.Value) (fields map[string]tftypes.Value) {
	must(v.As(&fields))
	return maps.Clone(fields)
}

// filled replaces each unknown of a plan by the JSON that the cloud has for that attribute.
func filled(plan tftypes.Value, fills map[string]string) tftypes.Value {
	state, err := tftypes.Transform(plan, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsKnown() {
			return v, nil
		}
		var names []string
		for _, step := range at.Steps() {
			if name, ok := step.(tftypes.AttributeName); ok {
				names = append(names, string(name))
			}
		}
		return fromJSON(v.Type(), fills[strings.Join(names, ".")]), nil
	})
	must(err)
	return state
}

// refreshed returns the state with the fields that the cloud reports, each as JSON.
func refreshed(state tftypes.Value, typ tftypes.Type, remote map[string]any) tftypes.Value {
	fields := fieldsOf(state)
	for name, text := range remote {
		fields[name] = fromJSON(typ.(tftypes.Object).AttributeTypes[name], text.(string))
	}
	return tftypes.NewValue(typ, fields)
}

// spelled writes a value without what the tools may differ in: a set's order, and fields that are null or empty.
func spelled(v tftypes.Value) string {
	var parts []string
	switch typ := v.Type(); {
	case v.IsNull():
		return "null"
	case typ.Is(tftypes.Bool):
		var b bool
		must(v.As(&b))
		return fmt.Sprint(b)
	case typ.Is(tftypes.String):
		var s string
		must(v.As(&s))
		return fmt.Sprintf("%+q", s)
	case typ.Is(tftypes.Number):
		var n big.Float
		must(v.As(&n))
		if x, _ := n.Float64(); !n.IsInt() {
			return fmt.Sprint(x)
		}
		return n.Text('f', 0)
	case typ.Is(tftypes.Object{}), typ.Is(tftypes.Map{}):
		for key, e := range fieldsOf(v) {
			if text := spelled(e); typ.Is(tftypes.Map{}) || text != "null" && text != "[]" {
				parts = append(parts, fmt.Sprintf("%+q: %s", key, text))
			}
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ", ") + "}"
	}
	var elements []tftypes.Value
	must(v.As(&elements))
	for _, e := range elements {
		parts = append(parts, spelled(e))
	}
	if v.Type().Is(tftypes.Set{}) {
		slices.Sort(parts)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// spelledAt spells the part of a value that the path leads to.
func spelledAt(v tftypes.Value, at *tftypes.AttributePath) string {
	if part, _, err := tftypes.WalkAttributePath(v, at); err == nil {
		return spelled(part.(tftypes.Value))
	}
	return "nothing"
}
