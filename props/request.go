package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// SameRequest holds when at each plan and apply, both tools give the provider the same. No code of a provider's can
// then tell them apart.
const SameRequest Property = "same-request"

// Its symptoms.
var (
	OtherConfig   = SameRequest.symptom("other-config", harm.Wording+4)
	OtherPrior    = SameRequest.symptom("other-prior", harm.Wording+5)
	OtherPrivate  = SameRequest.symptom("other-private", harm.Wording+6)
	OtherSettings = SameRequest.symptom("other-settings", harm.Wording+7) // the provider's own configuration
)

func sameRequest(s *situation) {
	if s.preview == nil {
		return
	}
	reported := map[string]bool{} // an apply is given what its plan was
	for _, terraform := range s.Terraform.Requests {
		i := slices.IndexFunc(s.Pulumi.Requests, func(r trace.Request) bool { return r.Call == terraform.Call })
		if i < 0 {
			continue
		}
		report := func(at *site, symptom *Symptom, what string) {
			if key := symptom.Name + at.name(); !reported[key] && !at.before.Equal(at.after) {
				reported[key] = s.reportCandidate(candidate{at: at, symptom: symptom, call: terraform.Call}, "",
					"in %s, the %s is given %s by Terraform and %s by Pulumi", what, terraform.Call, brief(at.before), brief(at.after))
			}
		}
		pulumi := s.Pulumi.Requests[i]
		for _, at := range differences(s.root(terraform.Config, pulumi.Config)) {
			report(at.shownBy(), OtherConfig, at.shownBy().name()+" of the configuration")
		}
		for _, at := range differences(s.root(terraform.Prior, pulumi.Prior)) {
			report(at.shownBy(), OtherPrior, at.shownBy().name()+" of the prior state")
		}
		report(s.root(terraform.Private, pulumi.Private), OtherPrivate, "its private data")
		report(s.root(terraform.Settings, pulumi.Settings), OtherSettings, "the provider's configuration")
	}
}
