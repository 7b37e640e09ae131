package values

import (
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Fit returns as much of v as the field can hold. Lists and sets stand for each other, and so do
// maps and objects; any other part of the wrong type becomes null, or leaves its collection.
func Fit(f *scenario.Field, v scenario.Value) scenario.Value {
	var fitted scenario.Value
	switch {
	case v.IsUnknown():
		return v
	case f.Type == scenario.TypeDynamic:
		return v.Transform(untyped)
	case f.IsSequence() && v.IsSequence():
		var elems []scenario.Value
		for _, e := range v.Elements() {
			if fit := Fit(f.Element(), e); !fit.IsNull() || e.IsNull() {
				elems = append(elems, fit)
			}
		}
		fitted = Zero(f).WithElements(elems)
	case f.Type == scenario.TypeMap && v.IsKeyed():
		entries := map[string]scenario.Value{}
		for key, e := range v.Entries() {
			if fit := Fit(f.Element(), e); !fit.IsNull() || e.IsNull() {
				entries[key] = fit
			}
		}
		fitted = scenario.Map(entries)
	case f.Type == scenario.TypeObject && v.IsKeyed():
		fields := map[string]scenario.Value{}
		for name, child := range f.Block {
			fields[name] = Fit(child, v.Get(name))
		}
		fitted = scenario.Object(fields)
	case v.IsAsset() && !f.Pulumi.Asset && f.Type == scenario.TypeString:
		fitted = scenario.String(v.Text())
	case f.IsScalar() && v.Kind() == f.Kind() && (f.Type != scenario.TypeInt || isWhole(v)):
		return v
	default:
		return scenario.Value{}
	}
	return fitted.WithSecret(v.IsSecret())
}

// untyped makes a list of a set and a map of an object, which is all that a dynamic value can hold.
func untyped(v scenario.Value) scenario.Value {
	switch v.Kind() {
	case scenario.KindSet:
		return scenario.List(v.Elements()...).WithSecret(v.IsSecret())
	case scenario.KindObject:
		return scenario.Map(v.Entries()).WithSecret(v.IsSecret())
	default:
		return v
	}
}

func isWhole(v scenario.Value) bool {
	_, err := strconv.ParseInt(v.Text(), 10, 64)
	return err == nil
}

// Configurable returns a state as a configuration: without its id and computed-only fields.
func Configurable(schema scenario.Schema, state scenario.Value) scenario.Value {
	return Rewrite(schema.Object(), Fit(schema.Object(), state), func(f *scenario.Field, v scenario.Value) scenario.Value {
		if f.ComputedOnly() {
			return scenario.Value{}
		}
		return v
	})
}

// WithEmptyBlocks makes each absent list or set of blocks an empty one, as Terraform holds it.
func WithEmptyBlocks(schema scenario.Schema, v scenario.Value) scenario.Value {
	return Rewrite(schema.Object(), v, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if f.IsBlock() && v.IsNull() {
			return Zero(f)
		}
		return v
	})
}

// Misfits returns the paths of the parts of v that Fit would lose, the outermost of each.
func Misfits(f *scenario.Field, v scenario.Value) (paths []scenario.Path) {
	below := func(step scenario.Path, child *scenario.Field, part scenario.Value) {
		for _, path := range Misfits(child, part) {
			paths = append(paths, slices.Concat(step, path))
		}
	}
	switch {
	case v.IsNull() || v.IsUnknown() && f != nil:
	case f == nil:
		return []scenario.Path{{}}
	case f.IsSequence() && v.IsSequence():
		for i, e := range v.Elements() {
			below(scenario.Path{}.Index(i), f.Element(), e)
		}
	case f.Type == scenario.TypeObject && v.IsKeyed():
		for _, name := range v.Keys() {
			below(scenario.Path{}.Name(name), f.Block[name], v.Get(name))
		}
	case f.Type == scenario.TypeMap && v.IsKeyed():
		for _, key := range v.Keys() {
			below(scenario.Path{}.Key(key), f.Element(), v.Get(key))
		}
	case Fit(f, v).IsNull():
		return []scenario.Path{{}}
	}
	return paths
}

// AsDeclared reads JSON as Terraform does: one object can stand for a list of blocks, and a scalar's text for the scalar.
func AsDeclared(f *scenario.Field, v scenario.Value) scenario.Value {
	switch {
	case f == nil || v.IsNull():
	case f.IsSequence() && f.Block != nil && v.IsKeyed():
		return AsDeclared(f, scenario.List(v))
	case f.IsSequence() && v.IsSequence(), f.Type == scenario.TypeMap && v.IsKeyed():
		return MapElements(v, func(e scenario.Value) scenario.Value { return AsDeclared(f.Element(), e) })
	case f.Type == scenario.TypeObject:
		return v.MapParts(func(step scenario.PathStep, e scenario.Value) scenario.Value {
			return AsDeclared(f.Block[step.Name], e)
		})
	case f.Type == scenario.TypeString && v.Text() != "":
		return scenario.String(v.Text()).WithSecret(v.IsSecret())
	case v.Kind() == scenario.KindString:
		if parsed, err := scenario.ParseJSON([]byte(v.Text())); err == nil && parsed.Text() != "" && parsed.Kind() == f.Kind() {
			return parsed.WithSecret(v.IsSecret())
		}
	}
	return v
}

// ParseScalar reads text as a value of the field's type, or gives null.
func ParseScalar(f *scenario.Field, text string) scenario.Value {
	if f.Type == scenario.TypeString {
		return scenario.String(text)
	}
	v, _ := scenario.ParseJSON([]byte(text))
	return Fit(f, v)
}
