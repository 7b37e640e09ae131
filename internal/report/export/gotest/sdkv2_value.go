package gotest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// native converts a value to what ResourceData.Set takes.
func native(f *scenario.Field, v scenario.Value) any {
	switch {
	case v.IsNull():
		return nil
	case v.IsSequence():
		elems := make([]any, v.Len())
		for i, e := range v.Elements() {
			elems[i] = native(f.Element(), e)
		}
		return elems
	case v.IsKeyed():
		entries := map[string]any{}
		for key, e := range v.Entries() {
			if f.Type == scenario.TypeMap {
				entries[key] = native(f.Element(), e)
			} else if child := f.Block[key]; child != nil {
				entries[key] = native(child, e)
			}
		}
		return entries
	case f.Type == scenario.TypeBool:
		return v.Text() == "true"
	case f.Type == scenario.TypeInt:
		n, _ := strconv.Atoi(v.Text()) // the value fits its field
		return n
	case f.Type == scenario.TypeFloat:
		x, _ := strconv.ParseFloat(v.Text(), 64)
		return x
	default:
		return v.Text()
	}
}

// nativeLiteral spells what native returns.
func nativeLiteral(v any) string {
	var items []string
	switch v := v.(type) {
	case nil:
		return "nil"
	case []any:
		for _, e := range v {
			items = append(items, nativeLiteral(e))
		}
		return composite("[]any", items)
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			items = append(items, quote(key)+": "+nativeLiteral(v[key]))
		}
		return composite("map[string]any", items)
	case string:
		return quote(v)
	case float64:
		if text := fmt.Sprint(v); !strings.ContainsAny(text, ".e") {
			return text + ".0"
		}
	}
	return fmt.Sprint(v)
}
