package language

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// generated is the package of a resource, as far as it fills in Pulumi's defaults.
type generated struct{ resource *spelling.Shape }

// defaultOf returns the default that tfgen puts in the package's schema for a field, or null.
func (g generated) defaultOf(field *spelling.Shape) scenario.Value {
	switch {
	case field.Pulumi.Default == nil || field.Pulumi.DefaultFrom == scenario.FromPreCheck:
		return scenario.Value{}
	case g.resource.SkipsDefault(field.Field):
		if switches.Mends("default-despite-deprecation") {
			return scenario.Value{}
		}
	case g.resource.Excluders(field.Field) != nil && switches.Mends("default-despite-conflict"):
		return scenario.Value{}
	}
	return field.ToPulumi(*field.Pulumi.Default)
}

// inPython fills in the defaults at every depth, as the Args classes do.
func (g generated) inPython(field *spelling.Shape, v scenario.Value) scenario.Value {
	if v.IsNull() {
		return g.defaultOf(field)
	}
	return mapParts(field, v, g.inPython)
}

// inTypeScript fills in those that no array or map stands above. An object that has one is made a single output first,
// which is secret or unknown if any part is.
func (g generated) inTypeScript(field *spelling.Shape, v scenario.Value) scenario.Value {
	switch {
	case v.IsNull():
		return g.defaultOf(field)
	case !v.IsKeyed() || !g.hasDefaults(field):
		return v
	case !v.Contains(scenario.Value.IsUnknown):
		return marked(mapParts(field, v, g.inTypeScript), v.Contains(scenario.Value.IsSecret))
	case switches.Mends("unknown-beside-default"):
		return mapParts(field, v, g.inTypeScript)
	default:
		return scenario.Unknown()
	}
}

// meetsNull reports whether TypeScript finds null in place of an object that it is to fill in.
func (g generated) meetsNull(field *spelling.Shape, v scenario.Value) bool {
	if v.Contains(scenario.Value.IsUnknown) || !g.hasDefaults(field) {
		return false
	}
	return v.IsNull() || slices.ContainsFunc(unflattened(field).Fields, func(part *spelling.Shape) bool {
		return v.Has(part.PulumiName) && g.meetsNull(part, v.Get(part.PulumiName))
	})
}

// hasDefaults reports whether a field is an object with a default, of its own or in an object that it holds.
func (g generated) hasDefaults(field *spelling.Shape) bool {
	return slices.ContainsFunc(unflattened(field).Fields, func(part *spelling.Shape) bool {
		return !g.defaultOf(part).IsNull() || g.hasDefaults(part)
	})
}

// unflattened returns the shape of what a program writes for a field.
func unflattened(field *spelling.Shape) *spelling.Shape {
	for field.Flat {
		field = field.Elem
	}
	return field
}

// mapParts changes each element of a program's collection, or each field of its object, set or not.
func mapParts(shape *spelling.Shape, v scenario.Value, change func(*spelling.Shape, scenario.Value) scenario.Value) scenario.Value {
	if shape = unflattened(shape); shape.Elem != nil {
		return values.MapElements(v, func(e scenario.Value) scenario.Value { return change(shape.Elem, e) })
	}
	for _, field := range shape.Fields {
		if changed := change(field, v.Get(field.PulumiName)); v.IsKeyed() && !changed.IsNull() {
			v = v.With(field.PulumiName, changed)
		}
	}
	return v
}
