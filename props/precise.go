package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// DiffPrecise is the property diff-precise.
var DiffPrecise = &Property{
	Name: "diff-precise",
	Doc: "No entry covers a set element, map key or field that Terraform leaves alone. An entry may cover a whole value that " +
		"appears, disappears or becomes unknown.",
	Example:  "A map in a list gains one key. The preview shows the whole map as changed.",
	Witness:  "findings/list-element-whole.sdkv2.json",
	Symptoms: []*Symptom{TooWide},

	check: diffPrecise, compares: (*situation).compared, applies: (*situation).previewed,
}

// TooWide is its one symptom.
var TooWide = symptom("too-wide", harm.Wording+1, "An entry covers more than what changes.")

func diffPrecise(s *situation) {
	if !s.preview.shown() || s.preview.namesOnly {
		return
	}
	for _, e := range s.preview.placed {
		if part, ok := e.excess(); ok {
			s.accuse(e, TooWide, "the entry %s covers all of %s, but Terraform leaves %s in it alone", e.Key, e.at.name(), brief(part))
		}
	}
}

// excess finds a part that the entry covers, and Terraform leaves alone.
func (e placed) excess() (scenario.Value, bool) {
	if len(e.rest) > 0 || !e.at.persists() || !e.at.changed() {
		return scenario.Value{}, false
	}
	return e.at.untouchedPart(e.at.before, e.at.after)
}

// untouchedPart finds a set element, map key or field that is the same in both values. A list's
// elements do not count, since they have no identity beyond their position.
func (s *site) untouchedPart(before, after scenario.Value) (scenario.Value, bool) {
	if before.Kind() != after.Kind() {
		return scenario.Value{}, false
	}
	for i, e := range before.Elements() {
		if before.Kind() == scenario.KindList {
			if part, ok := s.untouchedPart(e, after.Index(i)); ok {
				return part, true
			}
		} else if slices.ContainsFunc(after.Elements(), func(other scenario.Value) bool { return s.sameToProvider(e, other) }) {
			return e, true // when it plans a set, the SDK respells the blanks of the elements that it keeps
		}
	}
	for _, key := range before.Keys() {
		if v := before.Get(key); !values.IsAbsent(v) && v.Equal(after.Get(key)) {
			return scenario.Map(map[string]scenario.Value{key: v}), true
		}
		if part, ok := s.untouchedPart(before.Get(key), after.Get(key)); ok {
			return part, true
		}
	}
	return scenario.Value{}, false
}
