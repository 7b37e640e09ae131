package compare

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func TestWhatOneBridgeCouldNotShowIsNoDifference(t *testing.T) {
	step := func(pulumi scenario.Action, clouds string) campaign.Step {
		return campaign.Step{Changes: true, Terraform: scenario.Update, Pulumi: pulumi, Clouds: clouds}
	}
	right := step(scenario.Update, "same")
	at := func(step int, property string, index int) trace.Violation {
		return trace.Violation{Property: property, Step: step, Path: scenario.Path{}.Name("rule").Index(index)}
	}
	for name, tc := range map[string]struct {
		base campaign.Outcome
		head trace.Violation
		want int
	}{
		"a plain break":                {campaign.Outcome{Steps: []campaign.Step{right, right}}, at(1, "diff-sound", 0), 1},
		"another index":                {campaign.Outcome{Steps: []campaign.Step{right, right}, Violations: []trace.Violation{at(1, "diff-sound", 1)}}, at(1, "diff-sound", 0), 0},
		"another step":                 {campaign.Outcome{Steps: []campaign.Step{right, right}, Violations: []trace.Violation{at(0, "diff-sound", 0)}}, at(1, "diff-sound", 0), 1},
		"the base showed no diff":      {campaign.Outcome{Steps: []campaign.Step{right, step(scenario.NoOp, "")}}, at(1, "diff-sound", 0), 0},
		"a wrong action turns a crash": {campaign.Outcome{Steps: []campaign.Step{right, step(scenario.NoOp, "")}}, at(1, "no-crash", 0), 1},
		"the base crashed":             {campaign.Outcome{Steps: []campaign.Step{right, step(scenario.Error, "")}}, at(1, "same-action", 0), 0},
		"the base had diverged":        {campaign.Outcome{Steps: []campaign.Step{step(scenario.Update, "other"), right}}, at(1, "same-action", 0), 0},
		"the head dies":                {campaign.Outcome{Steps: []campaign.Step{right, right}}, at(worker.NoStep, "no-crash", 0), 1},
		"the base died":                {campaign.Outcome{}, at(0, "no-crash", 0), 0},
	} {
		head := campaign.Outcome{Steps: []campaign.Step{right, right}, Violations: []trace.Violation{tc.head}}
		if got := onlyIn(head, tc.base); len(got) != tc.want {
			t.Errorf("%s: got %v, want %d", name, got, tc.want)
		}
	}
}
