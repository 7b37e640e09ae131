package props

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func addSetFacts(f *trace.Facts, near *site) {
	// Each set's elements, from all of its instances and versions.
	elements := map[*scenario.Field][]scenario.Value{}
	for _, v := range []scenario.Value{near.before, near.after, near.config} {
		values.Walk(near.Field, values.Fit(near.Field, v), func(_ scenario.Path, field *scenario.Field, v scenario.Value) {
			if field.Type == scenario.TypeSet {
				elements[field] = append(elements[field], v.Elements()...)
			}
		})
	}
	for field, elems := range elements {
		note(&f.UnhashedChange, hashHidesDifference(field, elems))
		for _, e := range elems {
			note(&f.BlankSetElement, !field.Element().IsScalar() && !e.Contains(hasContent))
			note(&f.UnknownInSet, e.Contains(scenario.Value.IsUnknown))
			note(&f.NestedSetOrder, e.Contains(func(v scenario.Value) bool { return v.Kind() == scenario.KindSet && v.Len() > 1 }))
		}
	}
	note(&f.UnmatchedElement, near.Type == scenario.TypeSet && hasUnmatchedElement(near.Field, near.before, near.after, near.ToTerraform(near.input)))
	note(&f.OutputsReordered, near.anyOutput(func(at *site) bool {
		return at.Type == scenario.TypeSet && !slices.IsSorted(values.Partners(at.Field, at.ToTerraform(at.output), at.before))
	}))
}

func hasContent(v scenario.Value) bool { return v.Text() != "" && !values.IsZeroScalar(v) }

// hashHidesDifference reports whether two of the elements differ only in what the set's hash leaves
// out: the case of a string, the fields that it does not name, or else the computed-only fields.
func hashHidesDifference(set *scenario.Field, elems []scenario.Value) bool {
	seen := map[string]scenario.Value{}
	for _, e := range elems {
		hashed := values.Rewrite(set.Element(), e, func(f *scenario.Field, v scenario.Value) scenario.Value {
			if f.ComputedOnly() || v.IsUnknown() {
				return scenario.Value{}
			}
			return v
		})
		for _, name := range e.Keys() {
			if set.HashFields != nil && !slices.Contains(set.HashFields, name) {
				hashed = hashed.Without(name)
			}
		}
		if set.LowerHash {
			hashed = scenario.String(strings.ToLower(e.Text()))
		}
		key := values.WithoutBlanks(hashed).Fingerprint()
		if other, ok := seen[key]; ok && (set.HashFields != nil || set.LowerHash) && !sameButForBlanks(e, other) {
			return true
		}
		seen[key] = e
	}
	return false
}

// hasUnmatchedElement reports whether the plan has more elements than the inputs, or a new element
// that no input of its own spells out.
func hasUnmatchedElement(set *scenario.Field, before, after, inputs scenario.Value) bool {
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

// spellsOut reports whether an input is a planned value as it stands, in the same order, but for
// the computed fields that it leaves unset.
func spellsOut(f *scenario.Field, input, planned scenario.Value) bool {
	switch {
	case input.IsNull() && (f.Computed || values.IsAbsent(planned)):
		return true
	case input.Kind() != planned.Kind() || input.Text() != planned.Text(), !f.IsScalar() && input.IsUnknown():
		return false
	case f.Type == scenario.TypeObject:
		return !slices.ContainsFunc(f.Block.Names(), func(name string) bool { return !spellsOut(f.Block[name], input.Get(name), planned.Get(name)) })
	case f.IsSequence():
		return slices.EqualFunc(input.Elements(), planned.Elements(), func(a, b scenario.Value) bool { return spellsOut(f.Element(), a, b) })
	default:
		return input.Equal(planned)
	}
}
