package values

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Rewrite rebuilds a value from the leaves up, passing each part through visit with its field.
// Unset fields are visited too.
func Rewrite(f *scenario.Field, v scenario.Value, visit func(*scenario.Field, scenario.Value) scenario.Value) scenario.Value {
	switch {
	case f.Type == scenario.TypeDynamic:
	case v.IsSequence():
		element := f.Element()
		v = MapElements(v, func(e scenario.Value) scenario.Value { return Rewrite(element, e, visit) })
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
	case v.IsSequence() || v.Kind() == scenario.KindMap:
		for step, e := range v.Parts() {
			walk(at.Then(step), f.Element(), e, visit)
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

// Keys returns the keys of all the given maps or objects, in order.
func Keys(vs ...scenario.Value) []string {
	var keys []string
	for _, v := range vs {
		keys = append(keys, v.Keys()...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// WithoutIndices returns a path with only its names and keys. Each bridge is free to choose the indices of a set.
func WithoutIndices(path scenario.Path) scenario.Path {
	return slices.DeleteFunc(slices.Clone(path), func(step scenario.PathStep) bool { return step.Kind == scenario.IndexStep })
}

// MapElements returns a list, a set or a map with each element changed.
func MapElements(v scenario.Value, change func(scenario.Value) scenario.Value) scenario.Value {
	return v.MapParts(func(_ scenario.PathStep, e scenario.Value) scenario.Value { return change(e) })
}

// WithoutSecrecy returns a value with no part marked secret.
func WithoutSecrecy(v scenario.Value) scenario.Value {
	return v.Transform(func(part scenario.Value) scenario.Value { return part.WithSecret(false) })
}
