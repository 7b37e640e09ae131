package bridge

import (
	"maps"
	"slices"
	"strconv"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/cases/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func toProperties(v scenario.Value) resource.PropertyMap {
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
		return resource.NewProperty(toProperties(v))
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

// Entries parses a detailed diff as the engine does, which takes a key that is no path for a name.
func Entries(diff map[string]scenario.DiffKind) []trace.Entry {
	var entries []trace.Entry
	for _, key := range slices.Sorted(maps.Keys(diff)) {
		parsed, err := resource.ParsePropertyPath(key)
		if err != nil {
			parsed = resource.PropertyPath{key}
		}
		entry := trace.Entry{Key: key, Kind: diff[key]}
		for _, step := range parsed {
			if index, ok := step.(int); ok {
				entry.Path = entry.Path.Index(index)
			} else {
				entry.Path = entry.Path.Key(step.(string))
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

func texts(keys []resource.PropertyKey) (names []string) {
	for _, key := range keys {
		names = append(names, string(key))
	}
	return names
}

// Names returns an update for each top-level property that a diff names.
func Names(changed, replaced []string) (entries []trace.Entry) {
	for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(changed, replaced)))) {
		entry := trace.Entry{Key: key, Path: scenario.Path{}.Key(key), Kind: scenario.DiffUpdate}
		if slices.Contains(replaced, key) {
			entry.Kind = scenario.DiffUpdateReplace
		}
		entries = append(entries, entry)
	}
	return entries
}

// IgnoreChanges spells Terraform's ignore_changes as the resource option of that name.
func IgnoreChanges(shape *spelling.Shape, paths []scenario.Path) []string {
	var option []string
	for _, path := range paths {
		spelled, ok := shape.PathToPulumi(path)
		if !ok {
			continue
		}
		text := ""
		for _, step := range spelled {
			switch key := (resource.PropertyPath{step.Name}).String(); {
			case step.Kind == scenario.IndexStep:
				text += resource.PropertyPath{step.Index}.String()
			case key == "": // the engine reads this key, though it cannot write it
				text += `[""]`
			case text == "" || key[0] == '[':
				text += key
			default:
				text += "." + key
			}
		}
		option = append(option, text)
	}
	return option
}
