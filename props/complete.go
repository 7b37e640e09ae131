package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// DiffComplete is the property diff-complete.
var DiffComplete = &Property{
	Name:     "diff-complete",
	Doc:      "Each change in Terraform's plan has an entry in the detailed diff, and the engine can display that entry.",
	Example:  "A program adds an empty block inside a set's element. Both tools update, and Pulumi's preview shows no change.",
	Witness:  "findings/hidden-change.json",
	Symptoms: []*Symptom{HiddenChange, Undisplayable, BlankPreview},

	check: diffComplete, compares: (*situation).compared, applies: (*situation).previewed,
}

// Its symptoms.
var (
	HiddenChange  = symptom("hidden-change", harm.HiddenChange, "A change has no entry.")
	Undisplayable = symptom("undisplayable", harm.HiddenChange, "The engine prints nothing for the entry of a change.")
	BlankPreview  = symptom("blank-preview", harm.HiddenChange, "Both tools act, and there is no entry at all.")
)

func diffComplete(s *situation) {
	p, before := s.preview, len(s.found)
	if !p.shown() {
		return
	}
	for _, at := range p.uncovered {
		s.report(at, HiddenChange, "Terraform changes %s, and the preview does not show it", at.change())
	}
	for _, e := range p.placed {
		if !p.namesOnly && !e.displays() && e.at.changed() {
			s.accuse(e, Undisplayable, "Terraform changes %s, and the engine prints nothing for the entry %s", e.at.change(), e.Key)
		}
	}
	if len(s.found) > before || len(p.placed) > 0 {
		return
	}
	// Differences that matter too little to need an entry still do when they are the only reason to act.
	reasons := slices.DeleteFunc(slices.Clone(p.uncovered), (*site).computedOnly)
	for _, at := range unless(reasons, func(at *site) bool { return values.IsAbsent(at.before) && values.IsAbsent(at.after) }) {
		s.report(at, BlankPreview, "both tools act because of %s, and the preview shows nothing", at.change())
	}
}

// matters reports whether a user must be told of Terraform's change here.
func (s *site) matters() bool { return s.changed() && s.trifle() == "" }

// trifle returns the name of the exception under which they need not be, or "".
func (s *site) trifle() string {
	name, holds := nullOrEmpty, values.IsAbsent(s.before) && values.IsAbsent(s.after)
	switch {
	case s.computedOnly():
		return computedOnly
	case s.exact() && s.persists():
		name, holds = unsetUnknown, !slices.ContainsFunc(differences(s), (*site).matters)
	case s.exact():
		name, holds = unsetUnknown, s.provided() && s.after.IsUnknown()
	case s.comesOrGoes && !s.within((*site).respelledElement):
		return ""
	case s.inSet():
		name, holds = blankInElement, !s.comesOrGoes && values.IsBlank(s.before) &&
			(values.IsBlank(s.after) || s.after.IsUnknown() && s.provided())
		if !holds {
			name, holds = blankTwin, s.within((*site).respelledElement)
		}
	}
	if !holds {
		return ""
	}
	return name
}

// respelledElement reports whether the site is a set element that stays, to the SDK, on both sides.
func (s *site) respelledElement() bool {
	if !isIndexedSet(s.parent) || !s.before.IsKeyed() && !s.after.IsKeyed() {
		return false
	}
	return (s.before.IsNull() || s.hasLookalike(s.before, s.parent.after)) && (s.after.IsNull() || s.hasLookalike(s.after, s.parent.before))
}

// hasLookalike reports whether a set holds an element that the SDK takes for the same as the given one.
func (s *site) hasLookalike(element, set scenario.Value) bool {
	asSeen := func(v scenario.Value) scenario.Value {
		return values.WithoutBlanks(values.Rewrite(s.Field, v, func(f *scenario.Field, v scenario.Value) scenario.Value {
			if f.ComputedOnly() {
				return scenario.Value{}
			}
			return v
		}))
	}
	seen := asSeen(element)
	return slices.ContainsFunc(set.Elements(), func(e scenario.Value) bool { return asSeen(e).Equal(seen) })
}

// displays reports whether the engine prints anything for the entry. It prints an addition or a
// deletion whatever the value, but leaves out each side of an update that is null or empty.
func (e placed) displays() bool {
	printable := func(v scenario.Value) bool {
		return v.IsSecret() || v.IsAsset() || v.IsUnknown() || v.Len() > 0 || v.Text() != ""
	}
	masked := e.at.within(func(at *site) bool {
		return at.output.IsSecret() || at.input.IsSecret() || at.input.IsUnknown() || at != e.at && at.output.IsNull() != at.input.IsNull()
	})
	return e.Kind.Base() != scenario.DiffUpdate || masked || printable(e.at.output.At(e.rest)) || printable(e.at.input.At(e.rest))
}
