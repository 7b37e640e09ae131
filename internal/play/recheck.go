package play

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// recheck marks the first step at which Terraform does not always give the same result. It looks
// only in cases where that would be taken for a fault of the bridge's.
func (t Tools) recheck(ctx context.Context, c *scenario.Case, steps []trace.Step) error {
	suspect := slices.IndexFunc(steps, func(s trace.Step) bool {
		if s.Terraform.Action != s.Pulumi.Action && hasOwnHash(c) || s.Again != nil && !s.Again.Repeats(s.Pulumi) {
			return true
		}
		return s.Terraform.Action == s.Pulumi.Action && !s.Terraform.Cloud.Equal(s.Pulumi.Cloud)
	})
	if suspect < 0 {
		return nil
	}
	start := &scenario.Case{SDK: c.SDK, Schema: c.Schema, Steps: c.Steps[:suspect+1]}
	t.StepsOnly = true
	newDriver, firstRun := t.Terraform, slices.Clone(steps)
	if t.StandIn != nil {
		newDriver = t.StandIn
	}
	for run := range t.Rechecks {
		again, err := newPlayer(t, terraformSide, newDriver(c)).play(ctx, start)
		if err != nil {
			return err
		}
		for i, other := range again {
			if run == 0 && t.StandIn != nil {
				firstRun[i].Terraform = other.step
			}
			if !sameResult(firstRun[i].Terraform, other.step) {
				steps[i].TerraformVaries = true
				return nil
			}
		}
	}
	return nil
}

func hasOwnHash(c *scenario.Case) bool {
	return slices.ContainsFunc(edit.Schemas(c), func(schema scenario.Schema) bool {
		return slices.ContainsFunc(edit.Addresses(schema), func(at edit.Address) bool {
			return at.Field(schema).LowerHash || at.Field(schema).HashFields != nil
		})
	})
}

func sameResult(a, b trace.Terraform) bool {
	return a.Action == b.Action && a.Planned.Equal(b.Planned) && a.State.Equal(b.State) && a.Cloud.Equal(b.Cloud)
}
