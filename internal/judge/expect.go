package judge

import (
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

// expected: the step gives the answer that the case pins.
func expected(s *situation) (found []trace.Violation) {
	want := s.asked.Expect
	if want == nil {
		return nil
	}
	at := s.root(s.Terraform.Prior, s.Terraform.Planned)
	if want.Action != "" && want.Action != s.Terraform.Action && want.Action != s.Terraform.Effect() {
		found = append(found, s.violation(at, "terraform-action", "the case expects %s, but Terraform %s", want.Action, verbs[s.Terraform.Action]))
	}
	if s.diverged {
		return found
	}
	if want.Action != "" && want.Action != s.Pulumi.Action {
		if s.preview != nil {
			_, sites := s.preview.disagreement()
			at = sites[0]
		}
		found = append(found, s.violation(at, "pulumi-action", "the case expects %s, but Pulumi %s", want.Action, verbs[s.Pulumi.Action]))
	}
	if got := s.Pulumi.DetailedDiff(); want.DetailedDiff != nil && !maps.Equal(got, want.DetailedDiff) {
		if s.preview != nil {
			unexpected := slices.DeleteFunc(slices.Clone(s.preview.placed), func(e placed) bool { return want.DetailedDiff[e.Key] == e.Kind })
			at = orElse(append(sitesOf(unexpected), s.preview.uncovered...), at)[0]
		}
		found = append(found, s.violation(at, "detailed-diff", "the case expects the detailed diff %v, but the bridge answers %v", want.DetailedDiff, got))
	}
	return found
}
