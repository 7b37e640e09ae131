package props

import (
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Converges is the property converges.
var Converges = &Property{
	Name:     "converges",
	Doc:      "Right after an apply, the same program plans no change, unless it does in Terraform too.",
	Example:  "A program sets a list with `MaxItemsOne` to `[[1]]`. Each later preview shows an update.",
	Witness:  "findings/flattened-sequence.json",
	Symptoms: []*Symptom{NeverSettles},

	check: converges, compares: (*situation).mustSettle, applies: (*situation).answered, extraPlans: true,
}

// NeverSettles is its one symptom.
var NeverSettles = symptom("never-settles", harm.SpuriousChange+1, "Only Pulumi plans a change again.")

func converges(s *situation) {
	if s.asked.Op == scenario.Apply {
		s.unsettled(s.asked.Config, NeverSettles, "planning the configuration just applied")
	}
}

// mustSettle also holds under a path that only Pulumi can ignore: a program that settles without it must settle with it.
func (s *situation) mustSettle() bool {
	return s.compared() && s.parting() == "" || s.unjudged == ignoredInSet && s.together() && planned(s.Pair) && !s.refused
}

// unsettled reports each reason why Pulumi plans a change after the step, where Terraform plans none.
func (s *situation) unsettled(config scenario.Value, symptom *Symptom, doing string) {
	if s.Settled == nil || !planned(*s.Settled) || s.Settled.Terraform.Effect() != scenario.NoOp || s.Settled.Pulumi.Action == scenario.NoOp {
		return
	}
	after := s.afterwards()
	_, sites := s.newPreview(*s.Settled, config).disagreement()
	for _, at := range sites {
		after.report(at, symptom, "%s, Terraform changes nothing, but Pulumi %s over %s",
			doing, verbs[s.Settled.Pulumi.Action], at.name())
	}
}
