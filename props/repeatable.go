package props

import (
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Repeatable is the property repeatable.
var Repeatable = &Property{
	Name:     "repeatable",
	Doc:      "A second run of the case gives the same answers as the first.",
	Example:  "Three fields conflict with each other, and each has a Pulumi default. Which default is applied differs from run to run.",
	Witness:  "findings/defaults-race.json",
	Symptoms: []*Symptom{UnsteadyAction, UnsteadyDiff, UnsteadyState},

	check: repeatable, compares: (*situation).together,
	applies: func(s *situation) bool { return s.Again != nil }, extraPlans: true,
}

// Its symptoms.
var (
	UnsteadyAction = symptom("other-action", harm.SpuriousChange+3, "The action differs.")
	UnsteadyDiff   = symptom("other-diff", harm.SpuriousChange+3, "The diff differs.")
	UnsteadyState  = symptom("other-state", harm.SpuriousChange+3, "The state or the cloud differs.")
)

func repeatable(s *situation) {
	first, second := s.Pulumi, s.Again
	if second == nil || second.Repeats(first) {
		return
	}
	root := s.root(s.Terraform.Prior, s.Terraform.Planned)
	switch {
	case first.Action != second.Action:
		s.report(root, UnsteadyAction, "Pulumi's action is %q in one run and %q in the next", first.Action, second.Action)
	case !maps.Equal(first.DetailedDiff(), second.DetailedDiff()):
		s.report(root, UnsteadyDiff, "the detailed diff is %s in one run and %s in the next",
			asJSON(first.DetailedDiff()), asJSON(second.DetailedDiff()))
	case !slices.EqualFunc(first.Names, second.Names, func(a, b trace.Entry) bool { return a.Key == b.Key && a.Kind == b.Kind }):
		s.report(root, UnsteadyDiff, "the bridge names %v in one run and %v in the next", first.Summary.Changed, second.Summary.Changed)
	default:
		s.report(root, UnsteadyState, "Pulumi leaves one state or cloud in one run, and another in the next")
	}
}
