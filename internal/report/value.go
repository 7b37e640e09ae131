package report

import (
	"encoding/json"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/values"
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

// markSensitive makes secret the parts of a resource's value that its schema says are.
func markSensitive(schema scenario.Schema, v scenario.Value) scenario.Value {
	marked := v
	values.Walk(schema.Object(), v, func(path scenario.Path, f *scenario.Field, part scenario.Value) {
		if !part.IsNull() && (f.Sensitive || spelling.IsSecret(f)) {
			marked = values.Put(marked, path, marked.At(path).WithSecret(true))
		}
	})
	return marked
}

// markCloud marks the secrets in a cloud's objects. A cloud does not know what the user made secret,
// so a top-level field is masked whole if any configuration so far has a secret in it.
func markCloud(c *scenario.Case, step int, cloud scenario.Value) scenario.Value {
	for _, id := range cloud.Keys() {
		object := markSensitive(c.SchemaAt(step), cloud.Get(id))
		for _, asked := range c.Steps[:step+1] {
			for _, name := range object.Keys() {
				if asked.Config.Get(name).Contains(scenario.Value.IsSecret) {
					object = object.With(name, object.Get(name).WithSecret(true))
				}
			}
		}
		cloud = cloud.With(id, object)
	}
	return cloud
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
