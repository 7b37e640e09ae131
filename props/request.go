package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// SameRequest is the property same-request.
var SameRequest = &Property{
	Name: "same-request",
	Doc: "At each plan and apply, both tools give the provider the same values. No code of a provider's can then tell the tools " +
		"apart.",
	Example:  "In a replacement, Terraform gives the provider's delete the resource's private data. The bridge gives it none.",
	Witness:  "findings/delete-lacks-private-data.json",
	Symptoms: []*Symptom{OtherConfig, OtherPrior, OtherPrivate, OtherSettings},

	check: sameRequest, compares: (*situation).compared, applies: (*situation).answered,
}

// Its symptoms.
var (
	OtherConfig   = symptom("other-config", harm.Wording+4, "The raw configuration differs.")
	OtherPrior    = symptom("other-prior", harm.Wording+5, "The prior state differs.")
	OtherPrivate  = symptom("other-private", harm.Wording+6, "The private data differs.")
	OtherSettings = symptom("other-settings", harm.Wording+7, "The provider's own configuration differs.")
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
