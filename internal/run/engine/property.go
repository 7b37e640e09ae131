package engine

import (
	"strconv"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ToProperties is the inverse of FromProperties.
func ToProperties(v scenario.Value) resource.PropertyMap {
	properties := make(resource.PropertyMap, v.Len())
	for key, e := range v.Entries() {
		properties[resource.PropertyKey(key)] = toProperty(e)
	}
	return properties
}

func toProperty(v scenario.Value) resource.PropertyValue {
	switch {
	case v.IsSecret():
		return resource.MakeSecret(toProperty(v.WithSecret(false)))
	case v.IsUnknown():
		return resource.MakeComputed(resource.NewProperty(""))
	case v.IsAsset():
		asset, _ := resource.NewTextAsset(v.Text()) // only a file can fail to be read
		return resource.NewProperty(asset)
	case v.Kind() == scenario.KindBool:
		return resource.NewProperty(v.Text() == "true")
	case v.Kind() == scenario.KindNumber:
		x, _ := strconv.ParseFloat(v.Text(), 64) // a case's numbers are in range
		return resource.NewProperty(x)
	case v.Kind() == scenario.KindString:
		return resource.NewProperty(v.Text())
	case v.IsSequence():
		elems := make([]resource.PropertyValue, v.Len())
		for i, e := range v.Elements() {
			elems[i] = toProperty(e)
		}
		return resource.NewProperty(elems)
	case v.IsKeyed():
		return resource.NewProperty(ToProperties(v))
	default:
		return resource.NewNullProperty()
	}
}

// FromProperties converts the engine's values to a trace's.
func FromProperties(properties resource.PropertyMap) scenario.Value {
	entries := make(map[string]scenario.Value, len(properties))
	for key, p := range properties {
		entries[string(key)] = fromProperty(p)
	}
	return scenario.Map(entries)
}

func fromProperty(p resource.PropertyValue) scenario.Value {
	switch {
	case p.IsSecret():
		return fromProperty(p.SecretValue().Element).WithSecret(true)
	case p.IsComputed():
		return scenario.Unknown()
	case p.IsAsset():
		return scenario.Asset(p.AssetValue().Text)
	case p.IsBool():
		return scenario.Bool(p.BoolValue())
	case p.IsNumber():
		return scenario.Float(p.NumberValue())
	case p.IsString():
		return scenario.String(p.StringValue())
	case p.IsArray():
		elems := make([]scenario.Value, len(p.ArrayValue()))
		for i, e := range p.ArrayValue() {
			elems[i] = fromProperty(e)
		}
		return scenario.List(elems...)
	case p.IsObject():
		return FromProperties(p.ObjectValue())
	default:
		return scenario.Value{}
	}
}
