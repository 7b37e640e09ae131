package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// SameCloud holds when after an apply, the two clouds hold the same object.
const SameCloud Property = "same-cloud"

// Its symptoms.
var (
	OtherObjects = SameCloud.symptom("other-objects", harm.MissedChange+2)
	OtherValue   = SameCloud.symptom("other-value", harm.MissedChange+2)
)

func sameCloud(s *situation) {
	terraform, pulumi := s.Terraform.Cloud, s.Pulumi.Cloud
	if s.asked.Op != scenario.Apply || !s.agreed() || terraform.Equal(pulumi) {
		return
	}
	if !slices.Equal(terraform.Keys(), pulumi.Keys()) {
		s.report(s.preview.root, OtherObjects, "Terraform leaves the objects %s in the cloud, and Pulumi leaves %s", terraform.Keys(), pulumi.Keys())
		return
	}
	for _, id := range terraform.Keys() {
		root := s.root(terraform.Get(id), pulumi.Get(id))
		for _, at := range orElse(differences(root), root) {
			shown := at.shownBy()
			s.report(at, OtherValue, "Terraform leaves %s in the cloud at %s, and Pulumi leaves %s", brief(shown.before), shown.name(), brief(shown.after))
		}
	}
}

// shownBy returns the site whose values show a difference. For a null that only one side has, that is what holds it.
func (s *site) shownBy() *site {
	if s.before.Equal(s.after) && s.parent != nil {
		return s.parent
	}
	return s
}
