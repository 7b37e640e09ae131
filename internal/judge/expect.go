package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Expect holds when the step gives the answer that the case pins.
const Expect Property = "expect"

// Its symptoms.
var (
	TerraformAction = Expect.symptom("terraform-action", harm.SpuriousChange+5) // the case's own mistake, so it comes first
	PulumiAction    = Expect.symptom("pulumi-action", harm.SpuriousChange+6)
	DetailedDiff    = Expect.symptom("detailed-diff", harm.Wording+3)
)

func expected(s *situation) (found []trace.Violation) {
	want := s.asked.Expect
	if want == nil {
		return nil
	}
	at := s.root(s.Terraform.Prior, s.Terraform.Planned)
	if want.Action != "" && !s.pulumiAlone && want.Action != s.Terraform.Action && want.Action != s.Terraform.Effect() {
		found = append(found, s.violation(at, TerraformAction, "the case expects %s, but Terraform %s", want.Action, verbs[s.Terraform.Action]))
	}
	if s.diverged && !s.pulumiAlone {
		return found
	}
	if want.Action != "" && want.Action != s.Pulumi.Action {
		if s.preview != nil {
			_, sites := s.preview.disagreement()
			at = sites[0]
		}
		found = append(found, s.violation(at, PulumiAction, "the case expects %s, but Pulumi %s", want.Action, verbs[s.Pulumi.Action]))
	}
	if got := s.Pulumi.DetailedDiff(); want.DetailedDiff != nil && !maps.Equal(got, want.DetailedDiff) {
		if s.preview != nil {
			unexpected := slices.DeleteFunc(slices.Clone(s.preview.placed), func(e placed) bool { return want.DetailedDiff[e.Key] == e.Kind })
			at = orElse(append(sitesOf(unexpected), s.preview.uncovered...), at)[0]
		}
		found = append(found, s.violation(at, DetailedDiff, "the case expects the detailed diff %s, but the bridge answers %s", asJSON(want.DetailedDiff), asJSON(got)))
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
