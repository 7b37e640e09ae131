package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// SameCloud is the property same-cloud.
var SameCloud = &Property{
	Name:     "same-cloud",
	Doc:      "After an apply, the two tools' clouds hold the same objects.",
	Example:  "A program gives a field the number 4611686018427387905, which Pulumi takes as a string. The cloud gets a rounded number.",
	Witness:  "findings/string-override-rounded.json",
	Symptoms: []*Symptom{OtherObjects, OtherValue},

	check: sameCloud, compares: (*situation).compared, applies: (*situation).agreed,
}

// Its symptoms.
var (
	OtherObjects = symptom("other-objects", harm.MissedChange+2, "One cloud has an object that the other lacks.")
	OtherValue   = symptom("other-value", harm.MissedChange+2, "An object has another value.")
)

func sameCloud(s *situation) {
	terraform, pulumi := s.Terraform.Cloud, s.Pulumi.Cloud
	if s.asked.Op != scenario.Apply || !s.agreed() || terraform.Equal(pulumi) {
		return
	}
	if !slices.Equal(terraform.Keys(), pulumi.Keys()) {
		s.report(s.preview.root, OtherObjects, "Terraform leaves the objects %s in the cloud, and Pulumi leaves %s",
			terraform.Keys(), pulumi.Keys())
		return
	}
	for _, id := range terraform.Keys() {
		root := s.root(terraform.Get(id), pulumi.Get(id))
		for _, at := range orElse(differences(root), root) {
			shown := at.shownBy()
			s.report(at, OtherValue, "Terraform leaves %s in the cloud at %s, and Pulumi leaves %s",
				brief(shown.before), shown.name(), brief(shown.after))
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
