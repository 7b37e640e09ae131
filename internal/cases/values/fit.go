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

// Rewrite rebuilds a value from the leaves up, passing each part through visit with its field.
// Unset fields are visited too.
func Rewrite(f *scenario.Field, v scenario.Value, visit func(*scenario.Field, scenario.Value) scenario.Value) scenario.Value {
	switch {
	case f.Type == scenario.TypeDynamic:
	case v.IsSequence():
		elems, element := make([]scenario.Value, v.Len()), f.Element()
		for i, e := range v.Elements() {
			elems[i] = Rewrite(element, e, visit)
		}
		v = v.WithElements(elems)
	case v.Kind() == scenario.KindMap:
		entries := v.Entries()
		for _, key := range v.Keys() {
			entries[key] = Rewrite(f.Element(), entries[key], visit)
		}
		v = scenario.Map(entries).WithSecret(v.IsSecret())
	case v.Kind() == scenario.KindObject:
		fields := v.Entries()
		for _, name := range f.Block.Names() {
			fields[name] = Rewrite(f.Block[name], fields[name], visit)
		}
		v = scenario.Object(fields).WithSecret(v.IsSecret())
	}
	return visit(f, v)
}

// Walk calls visit for v and each part of it, parents first. Unset fields are visited too.
func Walk(f *scenario.Field, v scenario.Value, visit func(scenario.Path, *scenario.Field, scenario.Value)) {
	walk(nil, f, v, visit)
}

func walk(at scenario.Path, f *scenario.Field, v scenario.Value, visit func(scenario.Path, *scenario.Field, scenario.Value)) {
	visit(at, f, v)
	switch {
	case f.Type == scenario.TypeDynamic:
	case v.IsSequence():
		for i, e := range v.Elements() {
			walk(at.Index(i), f.Element(), e, visit)
		}
	case v.Kind() == scenario.KindMap:
		for _, key := range v.Keys() {
			walk(at.Key(key), f.Element(), v.Get(key), visit)
		}
	case v.Kind() == scenario.KindObject:
		for _, name := range f.Block.Names() {
			walk(at.Name(name), f.Block[name], v.Get(name), visit)
		}
	}
}

// Put returns v with the part at the path replaced. Every step but the last must exist.
func Put(v scenario.Value, at scenario.Path, part scenario.Value) scenario.Value {
	if len(at) == 0 {
		return part
	}
	child := Put(v.At(at[:1]), at[1:], part)
	if at[0].Kind != scenario.IndexStep {
		return v.With(at[0].Name, child)
	}
	elems := append([]scenario.Value(nil), v.Elements()...)
	elems[at[0].Index] = child
	return v.WithElements(elems)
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
