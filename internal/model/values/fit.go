package values

import (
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
