package judge

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// SameCloud holds when after an apply, the two clouds hold the same object.
const SameCloud Property = "same-cloud"

// Its symptoms.
var (
	OtherObjects = SameCloud.symptom("other-objects", harm.MissedChange+2)
	OtherValue   = SameCloud.symptom("other-value", harm.MissedChange+2)
)

func sameCloud(s *situation) (found []trace.Violation) {
	terraform, pulumi := s.Terraform.Cloud, s.Pulumi.Cloud
	if s.asked.Op != scenario.Apply || s.preview == nil || s.appliedOnce || s.Terraform.Effect() != s.Pulumi.Action || terraform.Equal(pulumi) {
		return nil
	}
	if !slices.Equal(terraform.Keys(), pulumi.Keys()) {
		return []trace.Violation{s.violation(s.preview.root, OtherObjects,
			"Terraform leaves the objects %s in the cloud, and Pulumi leaves %s", terraform.Keys(), pulumi.Keys())}
	}
	for _, id := range terraform.Keys() {
		root := s.root(terraform.Get(id), pulumi.Get(id))
		for _, at := range orElse(differences(root), root) {
			// Terraform shows a provider the configuration as written, and Pulumi with the ignored values reset.
			// That decides only whether a blank counts as set, or is filled in.
			blank := values.IsBlank(at.before) || values.IsBlank(at.after)
			if (sameButForBlanks(at.before, at.after) || blank && at.Computed) && slices.ContainsFunc(s.asked.IgnoreChanges, at.path.Overlaps) {
				continue
			}
			if s.neverHeld(at) {
				continue
			}
			shown := at
			if at.before.Equal(at.after) && at.parent != nil { // a null that only one side has
				shown = at.parent
			}
			found = append(found, s.violation(at, OtherValue, "Terraform leaves %s in the cloud at %s, and Pulumi leaves %s",
				brief(shown.before), shown.name(), brief(shown.after)))
		}
	}
	return found
}
