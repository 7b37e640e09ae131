package gotest

import (
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// usedPart returns the field without the nested fields that none of the values set. The elements of a
// cty collection must have one type, and this is the smallest.
func usedPart(f *scenario.Field, vs []scenario.Value) *scenario.Field {
	used := &scenario.Field{Type: f.Type}
	parts := map[string][]scenario.Value{}
	var elements []scenario.Value
	for _, v := range vs {
		elements = append(elements, v.Elements()...)
		for key, e := range v.Entries() {
			parts[key], elements = append(parts[key], e), append(elements, e)
		}
	}
	switch {
	case f.IsCollection():
		used.Elem = usedPart(f.Element(), elements)
	case f.Type == scenario.TypeObject:
		used.Block = scenario.Schema{}
		for name, values := range parts {
			used.Block[name] = usedPart(f.Block[name], values)
		}
	}
	return used
}

// ctyLiteral spells a known value. A set is written as a list, which keeps the program's order.
func ctyLiteral(f *scenario.Field, v scenario.Value) string {
	switch {
	case v.IsNull():
		return "cty.NullVal(" + ctyType(f) + ")"
	case f.IsSequence() && v.Len() == 0:
		return "cty.ListValEmpty(" + ctyType(f.Elem) + ")"
	case f.IsSequence():
		var items []string
		for _, e := range v.Elements() {
			items = append(items, ctyLiteral(f.Elem, e))
		}
		return "cty.ListVal(" + composite("[]cty.Value", items) + ")"
	case f.Type == scenario.TypeMap && v.Len() == 0:
		return "cty.MapValEmpty(" + ctyType(f.Elem) + ")"
	case f.Type == scenario.TypeMap:
		return "cty.MapVal(" + ctyEntries(f, v) + ")"
	case f.Type == scenario.TypeObject && len(f.Block) == 0:
		return "cty.EmptyObjectVal"
	case f.Type == scenario.TypeObject:
		return "cty.ObjectVal(" + ctyEntries(f, v) + ")"
	case f.Type == scenario.TypeBool:
		return "cty.BoolVal(" + v.Text() + ")"
	case f.Type == scenario.TypeString:
		return "cty.StringVal(" + quote(v.Text()) + ")"
	case strings.Contains(v.Text(), "."):
		return "cty.MustParseNumberVal(" + quote(v.Text()) + ")"
	default:
		return "cty.NumberIntVal(" + v.Text() + ")"
	}
}

func ctyEntries(f *scenario.Field, v scenario.Value) string {
	var items []string
	for _, name := range f.Block.Names() {
		items = append(items, quote(name)+": "+ctyLiteral(f.Block[name], v.Get(name)))
	}
	if f.Type == scenario.TypeMap {
		for _, key := range v.Keys() {
			items = append(items, quote(key)+": "+ctyLiteral(f.Elem, v.Get(key)))
		}
	}
	return composite("map[string]cty.Value", items)
}

func ctyType(f *scenario.Field) string {
	switch {
	case f.IsSequence():
		return "cty.List(" + ctyType(f.Elem) + ")"
	case f.Type == scenario.TypeMap:
		return "cty.Map(" + ctyType(f.Elem) + ")"
	case f.Type == scenario.TypeObject && len(f.Block) == 0:
		return "cty.EmptyObject"
	case f.Type == scenario.TypeObject:
		var items []string
		for _, name := range f.Block.Names() {
			items = append(items, quote(name)+": "+ctyType(f.Block[name]))
		}
		return "cty.Object(" + composite("map[string]cty.Type", items) + ")"
	case f.Type == scenario.TypeBool:
		return "cty.Bool"
	case f.Type == scenario.TypeString:
		return "cty.String"
	default:
		return "cty.Number"
	}
}
