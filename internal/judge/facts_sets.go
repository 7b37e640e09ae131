package judge

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func addSetFacts(f *trace.Facts, near *site) {
	// Each set's elements, from all of its instances and versions.
	elements := map[*scenario.Field][]scenario.Value{}
	for _, v := range []scenario.Value{near.before, near.after, near.config, near.ToTerraform(near.input)} {
		values.Walk(near.Field, values.Fit(near.Field, v), func(_ scenario.Path, field *scenario.Field, v scenario.Value) {
			if field.Type == scenario.TypeSet {
				note(&f.SeveralElements, v.Len() > 1)
				elements[field] = append(elements[field], v.Elements()...)
			}
		})
	}
	for field, elems := range elements {
		addTwinFacts(f, field, elems)
		for _, e := range elems {
			note(&f.BlankSetElement, !field.Element().IsScalar() && !e.Contains(hasContent))
			note(&f.EmptyListElement, e.IsNull() || e.IsSequence() && e.Len() == 0)
			note(&f.UnknownInSet, e.Contains(scenario.Value.IsUnknown))
			note(&f.NestedSetOrder, e.Contains(func(v scenario.Value) bool { return v.Kind() == scenario.KindSet && v.Len() > 1 }))
		}
	}
	note(&f.UnmatchedElement, near.anySet(hasUnmatchedElement))
	note(&f.AmbiguousInput, near.anySet(hasAmbiguousInput))
	note(&f.DefaultInElement, near.anyInput(func(at *site) bool {
		return !at.Default.IsNull() && at.config.IsNull() && !at.input.IsNull() && at.within(isSet)
	}))
	note(&f.ComputedInElement, near.anyInput(func(at *site) bool { return at.Computed && at.parent != nil && at.parent.within(isSet) }))
	note(&f.FlattenedInElement, near.anyInput(func(at *site) bool { return at.Flat && at.inSet() && !at.input.IsNull() }))
	note(&f.OutputsReordered, near.anyOutput(func(at *site) bool {
		if !isSet(at) {
			return false
		}
		partners := values.Partners(at.Field, at.ToTerraform(at.output), at.before)
		return !slices.IsSorted(partners) || len(partners) > at.before.Len()
	}))
}

// anySet reports whether the site, or a part of it, is a set that satisfies match.
func (s *site) anySet(match func(*site) bool) bool {
	if isIndexedSet(s) {
		return match(s)
	}
	for _, field := range s.Fields {
		if s.field(field).anySet(match) {
			return true
		}
	}
	for i := range s.after.Elements() {
		if s.IsSequence() && s.element(position{i, i}, position{i, i}).anySet(match) {
			return true
		}
	}
	return false
}

func hasAmbiguousInput(set *site) bool {
	return slices.ContainsFunc(set.ToTerraform(set.input).Elements(), func(input scenario.Value) bool {
		fits := slices.DeleteFunc(slices.Clone(set.after.Elements()), func(planned scenario.Value) bool {
			return !spellsOut(set.Element(), input, planned)
		})
		return len(fits) > 1
	})
}

// hasIndistinctInput reports whether the scalars that a set's input has would fit more than one of the
// elements in state. Sensitive ones tell nothing, since only state has them as secrets.
func hasIndistinctInput(f *scenario.Field, inputs, state scenario.Value) bool {
	stored := setElements(f, state)
	for set, elems := range setElements(f, inputs) {
		for _, input := range elems {
			fits := slices.DeleteFunc(slices.Clone(stored[set]), func(e scenario.Value) bool {
				return slices.ContainsFunc(input.Keys(), func(name string) bool {
					field, v := set.Block[name], input.Get(name)
					return field != nil && field.IsScalar() && !field.Sensitive && !v.IsNull() && !v.Equal(e.Get(name))
				})
			})
			if len(fits) > 1 {
				return true
			}
		}
	}
	return false
}

// setElements returns the elements of each set in a value, from all of its instances.
func setElements(f *scenario.Field, v scenario.Value) map[*scenario.Field][]scenario.Value {
	elements := map[*scenario.Field][]scenario.Value{}
	values.Walk(f, values.Fit(f, v), func(_ scenario.Path, field *scenario.Field, v scenario.Value) {
		if field.Type == scenario.TypeSet {
			elements[field] = append(elements[field], v.Elements()...)
		}
	})
	return elements
}

func hasContent(v scenario.Value) bool { return v.Text() != "" && !values.IsZeroScalar(v) }

// addTwinFacts erases one kind of difference after another from a set's elements, and notes each
// kind whose erasure makes two of them the same.
func addTwinFacts(f *trace.Facts, set *scenario.Field, elems []scenario.Value) {
	erase := func(fact *bool, rewrite func(*scenario.Field, scenario.Value) scenario.Value) {
		before := values.Distinct(elems)
		elems = make([]scenario.Value, len(before))
		for i, e := range before {
			elems[i] = values.WithoutBlanks(values.Rewrite(set, scenario.Set(e), rewrite)).Index(0)
		}
		note(fact, len(values.Distinct(elems)) < len(before))
	}
	erase(&f.BlankTwins, func(_ *scenario.Field, v scenario.Value) scenario.Value { return v })
	erase(&f.UnknownTwins, func(field *scenario.Field, v scenario.Value) scenario.Value {
		if field != set && field.ComputedOnly() || v.IsUnknown() {
			return scenario.Value{}
		}
		return v
	})
	erase(&f.EmptyBlockTwins, withoutEmptyElements)
	erase(&f.UnhashedTwins, func(field *scenario.Field, v scenario.Value) scenario.Value {
		hashed := slices.Clone(v.Elements())
		for i, e := range hashed {
			if field.LowerHash {
				hashed[i] = scenario.String(strings.ToLower(e.Text()))
			}
			for _, name := range e.Keys() {
				if field.HashFields != nil && !slices.Contains(field.HashFields, name) {
					hashed[i] = hashed[i].Without(name)
				}
			}
		}
		return withoutEmptyElements(field, v.WithElements(hashed))
	})
}

func withoutEmptyElements(_ *scenario.Field, v scenario.Value) scenario.Value {
	return v.WithElements(slices.DeleteFunc(slices.Clone(v.Elements()), func(e scenario.Value) bool { return !e.Contains(hasContent) }))
}

// hasUnmatchedElement reports whether the plan has more elements than the inputs, or a new element
// that no input of its own spells out.
func hasUnmatchedElement(set *site) bool {
	before, after, inputs := set.before, set.after, set.ToTerraform(set.input)
	free := slices.Clone(inputs.Elements())
	for _, planned := range after.Elements() {
		if slices.ContainsFunc(before.Elements(), planned.Equal) {
			continue
		}
		i := slices.IndexFunc(free, func(input scenario.Value) bool { return spellsOut(set.Element(), input, planned) })
		if i < 0 {
			return true
		}
		free = slices.Delete(free, i, i+1)
	}
	return after.Len() > inputs.Len()
}
