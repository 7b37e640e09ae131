package props

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Expect is the property expect.
var Expect = &Property{
	Name:     "expect",
	Doc:      "A step gives the answer that the case pins with its key `expect`.",
	Example:  "A plan has `\"expect\": {\"action\": \"no-op\"}`. A bridge would break this if it planned an update.",
	Symptoms: []*Symptom{TerraformAction, PulumiAction, DetailedDiff},

	check: expected, compares: always, applies: (*situation).pinsPulumi,
}

// Its symptoms.
var (
	TerraformAction = symptom("terraform-action", harm.SpuriousChange+5, "Terraform does something else, so the case is wrong.")
	PulumiAction    = symptom("pulumi-action", harm.SpuriousChange+6, "Pulumi does something else.")
	DetailedDiff    = symptom("detailed-diff", harm.Wording+3, "The detailed diff is another.")
)

func expected(s *situation) {
	want := s.asked.Expect
	if want == nil {
		return
	}
	at := s.root(s.Terraform.Prior, s.Terraform.Planned)
	if want.Action != "" && len(s.asked.PulumiIgnoreChanges) == 0 && want.Action != s.Terraform.Action && want.Action != s.Terraform.Effect() {
		s.report(at, TerraformAction, "the case expects %s, but Terraform %s", want.Action, verbs[s.Terraform.Action])
	}
	if !s.pinsPulumi() {
		return
	}
	if want.Action != "" && want.Action != s.Pulumi.Action {
		if s.preview != nil {
			_, sites := s.preview.disagreement()
			at = sites[0]
		}
		s.report(at, PulumiAction, "the case expects %s, but Pulumi %s", want.Action, verbs[s.Pulumi.Action])
	}
	if got := s.Pulumi.DetailedDiff(); want.DetailedDiff != nil && !maps.Equal(got, want.DetailedDiff) {
		if s.preview != nil {
			unexpected := slices.DeleteFunc(slices.Clone(s.preview.placed), func(e placed) bool { return want.DetailedDiff[e.Key] == e.Kind })
			at = orElse(append(sitesOf(unexpected), s.preview.uncovered...), at)[0]
		}
		s.report(at, DetailedDiff, "the case expects the detailed diff %s, but the bridge answers %s", asJSON(want.DetailedDiff), asJSON(got))
	}
}

// pinsPulumi reports whether Pulumi's answer is one that a case can expect.
func (s *situation) pinsPulumi() bool {
	return s.together() && (s.compared() || s.unjudged == TerraformRejects || s.unjudged == ignoredInSet)
}

// asJSON spells a detailed diff as a case does.
func asJSON(diff map[string]scenario.DiffKind) string {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(diff)) {
		entries = append(entries, fmt.Sprintf("%s: %q", scenario.String(key), diff[key]))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
