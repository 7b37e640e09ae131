package judge

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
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

func sameRequest(s *situation) (found []trace.Violation) {
	if s.preview == nil {
		return nil
	}
	type fault struct {
		*Symptom
		path string
	}
	reported := map[fault]bool{} // an apply is given what its plan was
	for _, terraform := range s.Terraform.Requests {
		i := slices.IndexFunc(s.Pulumi.Requests, func(r trace.Request) bool { return r.Call == terraform.Call })
		if i < 0 {
			continue
		}
		report := func(at *site, symptom *Symptom, what string) {
			if key := (fault{symptom, at.name()}); !reported[key] {
				reported[key] = true
				found = append(found, s.violation(at, symptom, "in %s, the %s is given %s by Terraform and %s by Pulumi", what, terraform.Call, brief(at.before), brief(at.after)))
			}
		}
		pulumi := s.Pulumi.Requests[i]
		for _, at := range s.unlike(terraform.Config, pulumi.Config) {
			if !slices.ContainsFunc(s.asked.IgnoreChanges, at.path.Overlaps) {
				report(at, OtherConfig, at.name()+" of the configuration")
			}
		}
		for _, at := range s.unlike(terraform.Prior, pulumi.Prior) {
			if !s.neverHeld(at) {
				report(at, OtherPrior, at.name()+" of the prior state")
			}
		}
		if !s.privateData(terraform).Equal(s.privateData(pulumi)) {
			report(s.root(terraform.Private, pulumi.Private), OtherPrivate, "its private data")
		}
		if !terraform.Settings.Equal(pulumi.Settings) {
			report(s.root(terraform.Settings, pulumi.Settings), OtherSettings, "the provider's configuration")
		}
	}
	return found
}

// privateData leaves out a delete's timeout where the replacement changes it, or a given state has none. Terraform
// deletes with the new one, and Pulumi's Delete is given only the old resource.
func (s *situation) privateData(r trace.Request) scenario.Value {
	timeout := func(config scenario.Value) scenario.Value { return config.Get(scenario.TimeoutsName).Get("delete") }
	old := s.applied
	if s.shape.Block[scenario.TimeoutsName] != nil { // a property, which a no-op does not store
		old = s.Terraform.Prior
	}
	if r.Call == "delete" && r.Private.Has("timeout") && (s.since.given || !timeout(old).Equal(timeout(s.asked.Config))) {
		return r.Private.Without("timeout")
	}
	return r.Private
}

// unlike returns the sites at which two values differ. For a null that only one of them has, that is what holds it.
func (s *situation) unlike(terraform, pulumi scenario.Value) (sites []*site) {
	for _, at := range differences(s.root(terraform, pulumi)) {
		if at.before.Equal(at.after) && at.parent != nil {
			at = at.parent
		}
		sites = append(sites, at)
	}
	return sites
}
