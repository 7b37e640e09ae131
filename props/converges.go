package props

import (
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Converges holds when the configuration just applied plans no change, unless Terraform's does too.
const Converges Property = "converges"

// NeverSettles is its one symptom.
var NeverSettles = Converges.symptom("never-settles", harm.SpuriousChange+1)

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
