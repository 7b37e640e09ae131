package reduce

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A part is one value inside a step or a field's fill.
type part struct {
	value scenario.Value
	field *scenario.Field
	// put replaces it in a copy of the case.
	put func(*scenario.Case, scenario.Value)
}

func parts(c *scenario.Case) []part {
	var all []part
	for i, step := range c.Steps {
		data := edit.Data(step)
		values.Walk(c.SchemaAt(i).Object(), data, func(path scenario.Path, f *scenario.Field, v scenario.Value) {
			all = append(all, part{v, f, func(c *scenario.Case, v scenario.Value) { edit.SetData(&c.Steps[i], values.Put(data, path, v)) }})
		})
	}
	for i, schema := range edit.Schemas(c) {
		for _, at := range edit.Addresses(schema) {
			fill := at.Field(schema).Fill
			values.Walk(at.Field(schema), fill, func(path scenario.Path, f *scenario.Field, v scenario.Value) {
				all = append(all, part{v, f, func(c *scenario.Case, v scenario.Value) {
					at.Field(edit.Schemas(c)[i]).Fill = values.Put(fill, path, v)
				}})
			})
		}
	}
	return all
}

// everywhere rewrites every value in a case, so that what was equal across steps stays equal.
func everywhere(rewrite func(scenario.Value) scenario.Value) change {
	return func(c *scenario.Case) {
		transform := func(_ string, _ *scenario.Field, v scenario.Value) scenario.Value { return v.Transform(rewrite) }
		edit.EachValue(c, transform)
		edit.EachSettingValue(c, transform)
	}
}

// dropParts removes elements, entries, field values and secrecy: first from every step at once,
// since a failure often needs two steps to agree, and then from one.
func dropParts(c *scenario.Case) []change {
	var together, alone []change
	for _, p := range parts(c) {
		v := p.value
		replace := func(with scenario.Value) { alone = append(alone, func(c *scenario.Case) { p.put(c, with) }) }
		if v.IsSecret() {
			replace(v.WithSecret(false))
		}
		if v.IsUnknown() {
			replace(values.Zero(p.field))
		}
		for _, s := range spans(len(v.Elements())) {
			gone := v.Elements()[s.from:s.to]
			replace(v.WithElements(slices.Delete(slices.Clone(v.Elements()), s.from, s.to)))
			together = append(together, everywhere(func(w scenario.Value) scenario.Value {
				return w.WithElements(slices.DeleteFunc(slices.Clone(w.Elements()), func(e scenario.Value) bool {
					return slices.ContainsFunc(gone, e.Equal)
				}))
			}))
		}
		keys := v.Keys()
		for _, s := range spans(len(keys)) {
			without := func(w scenario.Value) scenario.Value {
				for _, key := range keys[s.from:s.to] {
					if w.Kind() == v.Kind() && w.Get(key).Equal(v.Get(key)) {
						w = w.Without(key)
					}
				}
				return w
			}
			replace(without(v))
			together = append(together, everywhere(without))
		}
	}
	return append(together, alone...)
}

// simplest lists each kind's plainest values, in order. Zero values are not among them: they are
// the edge, and a case should show one only if it needs it.
var simplest = map[scenario.Kind][]scenario.Value{
	scenario.KindString: {scenario.String("a"), scenario.String("b"), scenario.String("c")},
	scenario.KindNumber: {scenario.Int(1), scenario.Int(2), scenario.Int(3)},
	scenario.KindBool:   {scenario.Bool(true)},
}

func simplerThan(v scenario.Value) []scenario.Value {
	options := simplest[v.Kind()]
	if i := slices.IndexFunc(options, v.Equal); i >= 0 {
		return options[:i]
	}
	return options
}

// simplifyScalars replaces scalars and map keys by plainer ones.
func simplifyScalars(c *scenario.Case) []change {
	var together, alone []change
	for _, p := range parts(c) {
		v := p.value
		for _, simpler := range simplerThan(v) {
			alone = append(alone, func(c *scenario.Case) { p.put(c, simpler.WithSecret(v.IsSecret())) })
			together = append(together, everywhere(func(w scenario.Value) scenario.Value {
				if w.Equal(v) {
					return simpler.WithSecret(w.IsSecret())
				}
				return w
			}))
		}
		if v.Kind() == scenario.KindMap {
			for _, key := range v.Keys() {
				for _, simpler := range simplerThan(scenario.String(key)) {
					together = append(together, renameKey(key, simpler.Text()))
				}
			}
		}
	}
	return append(together, alone...)
}

func renameKey(from, to string) change {
	inValues := everywhere(func(v scenario.Value) scenario.Value {
		if v.Kind() == scenario.KindMap && v.Has(from) {
			return v.Without(from).With(to, v.Get(from))
		}
		return v
	})
	return func(c *scenario.Case) {
		inValues(c)
		for _, step := range c.Steps {
			for i, path := range step.IgnoreChanges {
				if last := len(path) - 1; path[last] == (scenario.PathStep{Kind: scenario.KeyStep, Name: from}) {
					step.IgnoreChanges[i] = path[:last].Key(to)
				}
			}
		}
	}
}
