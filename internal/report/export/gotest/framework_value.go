package gotest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// stateJSON spells a value as Terraform's state does, for fromJSON.
func stateJSON(f *scenario.Field, v scenario.Value) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	must(encoder.Encode(jsonValue(f, v))) // a value's numbers are JSON's
	return strings.TrimSpace(text.String())
}

// jsonValue takes a nil field for a part of a dynamic value.
func jsonValue(f *scenario.Field, v scenario.Value) any {
	switch {
	case v.IsNull():
		return nil
	case f != nil && f.Type == scenario.TypeDynamic:
		return map[string]any{"type": writtenType(v), "value": jsonValue(nil, v)}
	case v.IsSequence():
		elements, list := v.Elements(), []any{}
		if f != nil && f.Type == scenario.TypeSet {
			elements = values.Distinct(elements)
		}
		for _, e := range elements {
			list = append(list, jsonValue(partOf(f, ""), e))
		}
		return list
	case v.IsKeyed():
		entries := map[string]any{}
		for key, e := range v.Entries() {
			entries[key] = jsonValue(partOf(f, key), e)
		}
		return entries
	case v.Kind() == scenario.KindString:
		return v.Text()
	default:
		return json.RawMessage(v.Text())
	}
}

func partOf(f *scenario.Field, key string) *scenario.Field {
	switch {
	case f == nil:
		return nil
	case f.Type == scenario.TypeObject:
		return f.Block[key]
	default:
		return f.Element()
	}
}

// writtenType returns the type that a dynamic value has when written in HCL.
func writtenType(v scenario.Value) any {
	switch {
	case v.IsSequence():
		types := []any{}
		for _, e := range v.Elements() {
			types = append(types, writtenType(e))
		}
		return []any{"tuple", types}
	case v.IsKeyed():
		types := map[string]any{}
		for key, e := range v.Entries() {
			types[key] = writtenType(e)
		}
		return []any{"object", types}
	default:
		return writtenScalars[v.Kind()]
	}
}

var writtenScalars = map[scenario.Kind]string{
	scenario.KindNull: "dynamic", scenario.KindBool: "bool", scenario.KindNumber: "number", scenario.KindString: "string",
}

// fillsOf returns the table that filled takes. A mirror's unknowns are those of its source.
func fillsOf(fields scenario.Schema) map[string]string {
	fills := map[string]string{"id": quote(objectID)}
	var add func(key string, f *scenario.Field)
	add = func(key string, f *scenario.Field) {
		if fill := f.Fill; f.Computed {
			if fill.IsNull() || f.Type == scenario.TypeDynamic && values.IsAbsent(fill) {
				fill = provider.Fill(f)
			}
			fills[key] = stateJSON(f, fill)
		}
		for name, child := range f.Block {
			add(key+"."+name, child)
		}
	}
	for name, f := range fields {
		if provider.IsCopy(f) {
			f = fields[f.Mirrors[0]]
		}
		add(name, f)
	}
	return fills
}

func fillsLiteral(fills map[string]string) string {
	var items []string
	for _, key := range slices.Sorted(maps.Keys(fills)) {
		items = append(items, quote(key)+": "+quote(fills[key]))
	}
	return composite("map[string]string", items)
}
