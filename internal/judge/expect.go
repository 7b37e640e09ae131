package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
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
		found = append(found, s.violation(at, "detailed-diff", "the case expects the detailed diff %s, but the bridge answers %s", asJSON(want.DetailedDiff), asJSON(got)))
	}
	return found
}

// asJSON spells a detailed diff as a case does.
func asJSON(diff map[string]scenario.DiffKind) string {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(diff)) {
		entries = append(entries, fmt.Sprintf("%s: %q", scenario.String(key), diff[key]))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
