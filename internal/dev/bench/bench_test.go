package bench

import (
	"testing"

	"github.com/google/pprof/profile"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestASampleBelongsToTheInnermostCallerThatCounts(t *testing.T) {
	const own, sdk, library = ownModule + "oracle.plan", "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.Diff", "github.com/zclconf/go-cty/cty.SetVal"
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: "samples"}, {Type: "cpu"}}}
	for value, stack := range map[int64][]string{1: {library, own}, 10: {library, sdk, own}, 100: {own, sdk, own}, 1000: {"runtime.gcDrain"}} {
		sample := &profile.Sample{Value: []int64{7, value}}
		for _, name := range stack {
			sample.Location = append(sample.Location, &profile.Location{Line: []profile.Line{{Function: &profile.Function{Name: name}}}})
		}
		p.Sample = append(p.Sample, sample)
	}
	if got, want := shareOf(p, "cpu"), (Share{Own: 101, Tested: 10}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// A step that failed, or changed nothing, would make the growth look better than it is.
func TestEveryStepOfASizedCaseIsAnUpdate(t *testing.T) {
	for _, sdk := range []scenario.SDK{scenario.SDKv2, scenario.Framework} {
		result, err := props.Check(t.Context(), Usual.Case(sdk), nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, step := range result.Steps[1:] {
			if step.Terraform.Action != scenario.Update || step.Pulumi.Action != scenario.Update || len(step.Terraform.Paths()) < Usual.Fields {
				t.Errorf("%s, step %d: Terraform: %+v, Pulumi: %+v", sdk, i+1, step.Terraform.Outcome, step.Pulumi.Outcome)
			}
		}
	}
}
