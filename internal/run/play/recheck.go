package play

import (
	"cmp"
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// rechecks is enough to see an order that Go's maps give one time in eight, in all but one case in 600.
const rechecks = 48

// Recheck plays Terraform's side many more times, and marks the first step at which it does not always give the same result.
// It looks only in cases where that would be taken for a fault of the bridge's, as it can be at any of the accused steps.
//
// What varies is the SDK, so the runs are always the model's. If the steps are another driver's, the runs are compared only
// with each other, and a model that is wrong then hides nothing.
func (t Tools) Recheck(ctx context.Context, c *scenario.Case, steps []trace.Step, accused ...int) (varies bool, err error) {
	suspect, thorough := lastSuspect(c, steps), len(accused) > 0 && hasPartialHash(c)
	if thorough {
		suspect = max(suspect, slices.Max(accused))
	}
	if suspect < 0 {
		return false, nil
	}
	ctx, stopProviders := context.WithCancel(ctx)
	defer stopProviders()
	start := edit.Only(c, func(step int) bool { return step <= suspect })
	model, first := Tools{Provider: t.Provider, Limit: cmp.Or(t.Limit, HangLimit)}, steps
	if !thorough && !slices.ContainsFunc(steps[:suspect+1], onlyTerraformSettles) {
		model.Extras = StepsOnly
	}
	for run := range rechecks {
		again, err := model.terraformPlayer(c).play(ctx, start)
		if err != nil {
			return false, err
		}
		if run == 0 && t.Terraform != nil {
			first = paired(again, nil, nil)
		}
		for i, other := range again {
			reordersAlike := !thorough || first[i].Reordered == nil || other.reordered == nil ||
				sameResult(first[i].Reordered.Terraform, *other.reordered)
			if !sameResult(first[i].Terraform, other.step) || !settlesAlike(first[i].Settled, other.settled) || !reordersAlike {
				steps[i].TerraformVaries = true
				return true, nil
			}
		}
	}
	return false, nil
}

// lastSuspect returns the last step whose disagreement may be Terraform's doing, or -1. Nothing is
// compared once the clouds differ, so the search ends there.
func lastSuspect(c *scenario.Case, steps []trace.Step) int {
	last := -1
	for i, s := range steps {
		if s.Terraform.Action == s.Pulumi.Action && !s.Terraform.Cloud.Equal(s.Pulumi.Cloud) {
			return i
		}
		if (s.Terraform.Action != s.Pulumi.Action || onlyTerraformSettles(s)) && hasPartialHash(c) ||
			s.Again != nil && !s.Again.Repeats(s.Pulumi) {
			last = i
		}
	}
	return last
}

func onlyTerraformSettles(s trace.Step) bool {
	return s.Settled != nil && s.Settled.Terraform.Effect() == scenario.NoOp && s.Settled.Pulumi.Action != scenario.NoOp
}

func settlesAlike(first *trace.Pair, again *trace.Terraform) bool {
	return first == nil || again == nil || first.Terraform.Action == again.Action
}

// hasPartialHash reports whether some set's hash passes over a part of its elements. The SDK's own does over computed-only fields.
func hasPartialHash(c *scenario.Case) bool {
	return edit.AnyField(c, func(f *scenario.Field) bool {
		return f.LowerHash || f.HashFields != nil ||
			f.Type == scenario.TypeSet && slices.ContainsFunc(edit.Fields(f.Block), (*scenario.Field).ComputedOnly)
	})
}

// sameResult minds the order of the stored sets, which Pulumi's outputs follow. It varies where two elements differ only
// in the last digits of a long number.
func sameResult(a, b trace.Terraform) bool {
	return a.Action == b.Action && a.Prior.Equal(b.Prior) && a.Planned.Equal(b.Planned) &&
		a.State.String() == b.State.String() && a.Cloud.Equal(b.Cloud)
}
