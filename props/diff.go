package props

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// DiffComplete holds when each change in Terraform's plan is covered by an entry that the engine can display.
const DiffComplete Property = "diff-complete"

// Its symptoms.
var (
	HiddenChange  = DiffComplete.symptom("hidden-change", harm.HiddenChange)
	Undisplayable = DiffComplete.symptom("undisplayable", harm.HiddenChange) // the engine prints nothing for its entry
	BlankPreview  = DiffComplete.symptom("blank-preview", harm.HiddenChange) // both tools act, and there is no entry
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
		name, holds = blankInElement, !s.comesOrGoes && values.IsBlank(s.before) && (values.IsBlank(s.after) || s.after.IsUnknown() && s.provided())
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

// DiffSound holds when each entry resolves, has a fitting kind, and covers something that Terraform changes.
const DiffSound Property = "diff-sound"

// Its symptoms.
var (
	Unresolved    = DiffSound.symptom("unresolved", harm.SpuriousChange+7) // its path leads to no value
	SpuriousEntry = DiffSound.symptom("spurious-entry", harm.SpuriousChange+7)
	WrongKind     = DiffSound.symptom("wrong-kind", harm.SpuriousChange+7)
	WrongSummary  = DiffSound.symptom("wrong-summary", harm.SpuriousChange+7) // the lists of properties contradict it
)

func diffSound(s *situation) {
	if !s.preview.shown() {
		return
	}
	for _, e := range s.preview.placed {
		switch detailed := !s.preview.namesOnly; {
		case detailed && !e.resolves() && s.accuse(e, Unresolved, "the entry %s (%s) leads to no value that the engine could show for it", e.Key, e.Kind):
		case e.at.leftAlone():
			s.accuse(e, SpuriousEntry, "the preview has %s (%s), but Terraform leaves %s alone", e.Key, e.Kind, e.at.name())
		case detailed && !e.fits():
			s.accuse(e, WrongKind, "the preview has %s as %s, but Terraform changes %s", e.Key, e.Kind, e.at.change())
		}
	}
	s.summaryFaults()
}

func (s candidate) replacesForWriteOnly() bool {
	return slices.ContainsFunc(s.Terraform.ReplacePaths, func(path scenario.Path) bool { return path.Overlaps(s.at.path) && s.preview.root.down(path).WriteOnly })
}

// summaryFaults sets the bridge's lists of top-level properties against its own entries.
func (s *situation) summaryFaults() {
	summary := s.Pulumi.Summary
	for _, e := range s.preview.placed {
		name, fault := e.Path[0].Name, ""
		switch {
		case s.shape.Property(name) == nil || !strings.HasPrefix(e.Key, name): // the lists have no way to quote a name
		case !slices.Contains(summary.Changed, name):
			fault = "does not list it as changed"
		case e.Kind.Replaces() && !slices.Contains(summary.Replacing, name):
			fault = "does not list it as replacing"
		case e.Kind.Replaces() && slices.Contains(summary.Stable, name):
			fault = "lists it as stable"
		}
		if fault != "" {
			s.accuse(e, WrongSummary, "the preview has %s (%s) in %s, but the bridge %s", e.Key, e.Kind, name, fault)
		}
	}
}

func (e placed) resolves() bool {
	hasOutput, hasInput := !e.at.output.At(e.rest).IsNull(), !e.at.input.At(e.rest).IsNull()
	hasInput = hasInput || e.at.within(func(at *site) bool { return at.input.IsUnknown() })
	if e.at.exact() { // the engine shows a null element like any other
		hasOutput, hasInput = hasOutput || e.at.hadNull, hasInput || e.at.hasNull
	}
	if e.at.unlinked && len(e.rest) > 0 { // only the index is known to be in an input
		return e.at.hasNull || e.at.hadNull || !e.at.input.IsNull() || !e.at.output.IsNull()
	}
	switch e.Kind.Base() {
	case scenario.DiffAdd:
		return hasInput
	case scenario.DiffDelete:
		return hasOutput
	default:
		return hasInput || hasOutput
	}
}

// plansDefault reports whether the planned value is the field's default, as the provider stores it.
func (s *site) plansDefault() bool {
	return values.IsDefault(s.Field, s.after) ||
		s.LowerState && !s.Default.IsNull() && s.after.Equal(values.Composed(scenario.String(strings.ToLower(s.Default.Text()))))
}

// defaultedInKeptBlock reports whether the value is a default in a block that the program has dropped, and that the
// provider keeps by suppressing its removal. There is no input for Check to put that default in.
func (s *site) defaultedInKeptBlock() bool {
	return s.parent != nil && s.plansDefault() && s.parent.input.IsNull() &&
		s.within(func(at *site) bool {
			return at.Suppress == scenario.SuppressRemoval && values.IsAbsent(at.config) && at != s
		})
}

func (s *site) defaultedBesideConflict() bool {
	return s.plansDefault() && s.input.IsNull() && s.top().Excluders(s.Field) != nil
}

// leftAlone reports whether Terraform keeps the value here as it is. Inside a set that holds when it
// keeps the element, on either side of the entry, whatever Pulumi has paired it with.
func (s *site) leftAlone() bool { return !s.changed() || s.within((*site).isKept) }

func (s *site) isKept() bool {
	if s.parent == nil || s.parent.Type != scenario.TypeSet {
		return false
	}
	// The side that an addition or a deletion lacks is no element, even if the set has a null one.
	had, has := !s.before.IsNull() || s.hadNull, !s.after.IsNull() || s.hasNull
	return had && slices.ContainsFunc(s.parent.after.Elements(), s.before.Equal) ||
		has && slices.ContainsFunc(s.parent.before.Elements(), s.after.Equal)
}

func (e placed) fits() bool {
	before, after := e.at.before, e.at.after
	switch {
	case len(e.rest) > 0:
		return false
	case e.Kind.Base() == scenario.DiffAdd:
		return values.IsAbsent(before)
	case e.Kind.Base() == scenario.DiffDelete:
		return values.IsAbsent(after)
	default: // an element that is null is still there to update
		return !before.IsNull() && !after.IsNull() || !e.at.comesOrGoes && e.at.parent.IsCollection()
	}
}

// DiffPrecise holds when no entry covers a set element, map key or field that Terraform leaves alone, unless
// the value that holds it appears, disappears or becomes unknown.
const DiffPrecise Property = "diff-precise"

// TooWide is its one symptom.
var TooWide = DiffPrecise.symptom("too-wide", harm.Wording+1)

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
