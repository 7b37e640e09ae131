package report

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const (
	masked  = "[secret]"
	unknown = "[unknown]"
)

// show spells a value as JSON on one line, with its secrets masked.
func show(v scenario.Value) string {
	var parts []string
	switch {
	case v.IsSecret():
		return masked
	case v.IsUnknown():
		return unknown
	case v.IsSequence():
		for _, e := range v.Elements() {
			parts = append(parts, show(e))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.IsKeyed():
		for _, key := range v.Keys() {
			parts = append(parts, scenario.String(key).String()+": "+show(v.Get(key)))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return v.String()
	}
}

// showAt shows a part of a value, masked if anything that holds it is secret.
func showAt(v scenario.Value, path scenario.Path) string {
	for i := range path {
		if v.At(path[:i]).IsSecret() {
			return masked
		}
	}
	return show(v.At(path))
}

// A marker makes secret what must not be shown of a resource's value, in Terraform's shape.
type marker func(scenario.Value) scenario.Value

// markerAt marks what the step's schema calls sensitive, and what any configuration so far has made
// secret: neither Terraform's plan nor the cloud carries such marks.
func markerAt(c *scenario.Case, step int) marker {
	resource := c.SchemaAt(step).Object()
	return func(v scenario.Value) scenario.Value {
		marked := v
		values.Walk(resource, v, func(path scenario.Path, f *scenario.Field, part scenario.Value) {
			configured := slices.ContainsFunc(c.Steps[:step+1], func(asked scenario.Step) bool {
				// A set's elements move, so a secret in one hides them all.
				at := asked.Config.At(path)
				return at.IsSecret() || f.Type == scenario.TypeSet && at.Contains(scenario.Value.IsSecret)
			})
			if !part.IsNull() && (configured || f.Sensitive || spelling.IsSecret(f)) {
				marked = values.Put(marked, path, marked.At(path).WithSecret(true))
			}
		})
		return marked
	}
}

// Marked returns a resource's value, in Terraform's shape, with what a report masks at the step made secret.
func Marked(c *scenario.Case, step int, v scenario.Value) scenario.Value { return markerAt(c, step)(v) }

func (mark marker) cloud(objects scenario.Value) scenario.Value {
	for _, id := range objects.Keys() {
		objects = objects.With(id, mark(objects.Get(id)))
	}
	return objects
}

// difference returns go-cmp's account of how two values differ, with their secrets masked.
func difference(a, b scenario.Value) string {
	// go-cmp indents with no-break spaces at random, to keep programs from relying on its output.
	return strings.NewReplacer("\u00a0", " ", "\t", "  ").Replace(cmp.Diff(native(a), native(b)))
}

func native(v scenario.Value) any {
	switch {
	case v.IsSecret() || v.IsUnknown():
		return show(v)
	case v.IsSequence():
		elements := []any{}
		for _, e := range v.Elements() {
			elements = append(elements, native(e))
		}
		return elements
	case v.IsKeyed():
		entries := map[string]any{}
		for _, key := range v.Keys() {
			entries[key] = native(v.Get(key))
		}
		return entries
	case v.IsNull():
		return nil
	case v.Kind() == scenario.KindBool:
		return v.Text() == "true"
	case v.Kind() == scenario.KindNumber:
		return json.Number(v.Text())
	default:
		return v.Text()
	}
}
