package compare

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// FromStoredState returns a case that starts with what the base stored and goes on as the cause's does, so that one bridge
// can replay it. It returns nil if a case cannot hold that state.
func (c *Cause) FromStoredState() *scenario.Case {
	if c.Kind != BrokeUpgrade || c.Base == nil || c.Base.Steps == nil {
		return nil
	}
	next, stored := c.Case.Clone(), c.Base.Steps[c.Handover]
	if stored.Pulumi.Outputs.IsNull() { // the step failed, and left an older stack beside Terraform's new state
		return nil
	}
	last, later := next.Steps[c.Handover], slices.Clone(next.Steps[c.Handover+1:])
	next.Steps = slices.DeleteFunc(next.Steps[:c.Handover], func(s scenario.Step) bool { return s.Op != scenario.Upgrade })
	state := stored.Terraform.State
	for name := range next.Identity.Fields() {
		state = state.Without(name)
	}
	next.Steps = append(next.Steps, scenario.Step{
		Op: scenario.State, Values: state, Pulumi: &scenario.StoredState{Inputs: stored.Pulumi.Inputs, Outputs: stored.Pulumi.Outputs},
	})
	if last.Op == scenario.Apply {
		last.Op, last.Import, last.Expect, last.Fails = scenario.Plan, nil, nil, ""
		later = slices.Insert(later, 0, last)
	}
	if i := slices.IndexFunc(later, func(s scenario.Step) bool { return s.Op.Plans() }); i >= 0 && later[i].Provider.IsNull() {
		later[i].Provider = release.At(c.Case, c.Handover).Config
	}
	next.Steps = append(next.Steps, later...)
	valid, _ := scenario.Decode(next.Encode())
	return valid
}
