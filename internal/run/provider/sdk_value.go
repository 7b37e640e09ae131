package provider

import (
	"strconv"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// fromSDK converts what ResourceData.Get returns.
func fromSDK(f *scenario.Field, got any) scenario.Value {
	switch got := got.(type) {
	case bool:
		return scenario.Bool(got)
	case int:
		return scenario.Int(int64(got))
	case float64:
		return scenario.Float(got)
	case string:
		return scenario.String(got)
	case *schema.Set:
		return fromSDK(f, got.List())
	case []any:
		elems := make([]scenario.Value, len(got))
		for i, e := range got {
			elems[i] = fromSDK(f.Element(), e)
		}
		return values.Zero(f).WithElements(elems)
	case map[string]any:
		entries := make(map[string]scenario.Value, len(got))
		if f.Type == scenario.TypeObject {
			for name, child := range f.Block {
				entries[name] = fromSDK(child, got[name])
			}
			return scenario.Object(entries)
		}
		for key, e := range got {
			entries[key] = fromSDK(f.Element(), e)
		}
		return scenario.Map(entries)
	default: // nil, which the SDK gives for an empty block or an empty string in a list
		return values.Zero(f)
	}
}

// toSDK converts to what ResourceData.Set takes. The value must fit the field. Like a provider's
// flatten functions, it gives every field of a block a value, and builds sets with their own hash.
func toSDK(declared *schema.Schema, v scenario.Value) any {
	if v.IsNull() {
		return declared.ZeroValue()
	}
	switch declared.Type {
	case schema.TypeBool:
		return v.Text() == "true"
	case schema.TypeInt:
		n, _ := strconv.Atoi(v.Text())
		return n
	case schema.TypeFloat:
		x, _ := strconv.ParseFloat(v.Text(), 64)
		return x
	case schema.TypeString:
		return v.Text()
	case schema.TypeMap:
		entries := make(map[string]any, v.Len())
		for key, e := range v.Entries() {
			entries[key] = elementToSDK(declared, e)
		}
		return entries
	default:
		elems := make([]any, v.Len())
		for i, e := range v.Elements() {
			elems[i] = elementToSDK(declared, e)
		}
		if set, ok := declared.ZeroValue().(*schema.Set); ok {
			return schema.NewSet(set.F, elems)
		}
		return elems
	}
}

func elementToSDK(collection *schema.Schema, v scenario.Value) any {
	switch elem := collection.Elem.(type) {
	case *schema.Resource:
		fields := map[string]any{}
		for name, declared := range elem.SchemaMap() {
			fields[name] = toSDK(declared, v.Get(name))
		}
		return fields
	case *schema.Schema:
		return toSDK(elem, v)
	case schema.ValueType:
		return toSDK(&schema.Schema{Type: elem}, v)
	default:
		return v.Text()
	}
}

// fromRawConfig converts what ResourceData.GetRawConfig and its kin return.
func fromRawConfig(v cty.Value) scenario.Value {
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
	case ty.IsMapType() || ty.IsObjectType():
		entries := map[string]scenario.Value{}
		for key, e := range v.AsValueMap() {
			entries[key] = fromRawConfig(e)
		}
		return scenario.Map(entries)
	}
	var elems []scenario.Value
	for _, e := range v.AsValueSlice() {
		elems = append(elems, fromRawConfig(e))
	}
	return scenario.List(elems...)
}
