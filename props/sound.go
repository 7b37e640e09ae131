package props

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// DiffSound is the property diff-sound.
var DiffSound = &Property{
	Name: "diff-sound",
	Doc: "Each entry of the detailed diff leads to a value that Terraform changes, and says rightly whether it is added, updated or " +
		"deleted.",
	Example:  "A list goes from `[\"a\", \"a\", \"b\"]` to `[\"b\", \"a\"]`. The preview has an entry for an element that stays as it is.",
	Witness:  "findings/list-edit-collision.json",
	Symptoms: []*Symptom{Unresolved, SpuriousEntry, WrongKind, WrongSummary},

	check: diffSound, compares: (*situation).compared, applies: (*situation).previewed,
}

// Its symptoms.
var (
	Unresolved    = symptom("unresolved", harm.SpuriousChange+7, "An entry's path leads to no value.")
	SpuriousEntry = symptom("spurious-entry", harm.SpuriousChange+7, "Terraform leaves the value alone.")
	WrongKind     = symptom("wrong-kind", harm.SpuriousChange+7, "An entry has the wrong kind.")
	WrongSummary  = symptom("wrong-summary", harm.SpuriousChange+7, "The bridge's lists of properties contradict an entry.")
)

func diffSound(s *situation) {
	if !s.preview.shown() {
		return
	}
	for _, e := range s.preview.placed {
		switch detailed := !s.preview.namesOnly; {
		case detailed && !e.resolves() &&
			s.accuse(e, Unresolved, "the entry %s (%s) leads to no value that the engine could show for it", e.Key, e.Kind):
		case e.at.leftAlone():
			s.accuse(e, SpuriousEntry, "the preview has %s (%s), but Terraform leaves %s alone", e.Key, e.Kind, e.at.name())
		case detailed && !e.fits():
			s.accuse(e, WrongKind, "the preview has %s as %s, but Terraform changes %s", e.Key, e.Kind, e.at.change())
		}
	}
	s.summaryFaults()
}

func (s candidate) replacesForWriteOnly() bool {
	return slices.ContainsFunc(s.Terraform.ReplacePaths, func(path scenario.Path) bool {
		return path.Overlaps(s.at.path) && s.preview.root.down(path).WriteOnly
	})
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

func (s *site) defaultedToInvalid() bool {
	return s.top().UsesSDKv2Bridge() && s.plansDefault() && s.input.IsNull() && !s.Default.IsNull() && s.Default.Equal(s.Rejects)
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
