package play

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func twoApplies(t *testing.T) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode([]byte(`{"version": 1,
		"schema": {"a": {"type": "set", "optional": true, "elem": {"type": "string"}}},
		"steps": [{"op": "apply", "config": {"a": ["x"]}}, {"op": "apply", "config": {"a": ["x", "y"]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// A faulty driver runs a fault before each apply, and fails with its error.
type faulty[T any] struct {
	Driver[T]
	fault func() error
}

func (d faulty[T]) Apply(ctx context.Context, step scenario.Step) (record T, err error) {
	if err := d.fault(); err != nil {
		return record, err
	}
	return d.Driver.Apply(ctx, step)
}

func withPulumiFault(fault func() error) Tools {
	tools := Models()
	tools.Pulumi = func(c *scenario.Case) Driver[trace.Pulumi] { return faulty[trace.Pulumi]{Models().Pulumi(c), fault} }
	return tools
}

func TestExtraPlansAndRuns(t *testing.T) {
	for _, stepsOnly := range []bool{false, true} {
		var tools Tools
		if stepsOnly {
			tools.Extras = StepsOnly
		}
		steps, err := tools.Case(t.Context(), twoApplies(t))
		if err != nil {
			t.Fatal(err)
		}
		if steps[0].Reordered != nil {
			t.Error("a set of one element was reordered")
		}
		for name, played := range map[string]bool{
			"Reordered": steps[1].Reordered != nil, "Settled": steps[1].Settled != nil, "Again": steps[1].Again != nil,
		} {
			if played == stepsOnly {
				t.Errorf("with StepsOnly %t, %s played is %t", stepsOnly, name, played)
			}
		}
	}
}

func TestAPanicFailsOnlyItsStep(t *testing.T) {
	calls := 0
	steps, err := withPulumiFault(func() error {
		if calls++; calls == 1 {
			panic("boom")
		}
		return nil
	}).Case(t.Context(), twoApplies(t))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(steps[0].Pulumi.Error, "panic: boom") || steps[1].Pulumi.Action != scenario.Create {
		t.Errorf("got %q, then %s", steps[0].Pulumi.Error, steps[1].Pulumi.Action)
	}
}

func TestAHangFailsEveryLaterStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, calls := make(chan struct{}), 0
		steps, err := withPulumiFault(func() error {
			calls++
			<-release
			return errors.New("too late")
		}).Case(t.Context(), twoApplies(t))
		close(release)
		if err != nil {
			t.Fatal(err)
		}
		if calls != 1 || !strings.HasPrefix(steps[1].Pulumi.Error, "hang") {
			t.Errorf("after %d calls, got %q", calls, steps[1].Pulumi.Error)
		}
	})
}

func TestACaseLeavesNoGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if one is still blocked at the end
		if _, err := Models().Case(context.Background(), twoApplies(t)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAnAbortedCallEndsTheCase(t *testing.T) {
	_, err := withPulumiFault(func() error { return ErrAborted }).Case(t.Context(), twoApplies(t))
	if !errors.Is(err, ErrAborted) {
		t.Errorf("got %v, want %v", err, ErrAborted)
	}
}

func TestAWrongDriverIsNotTakenForOneThatVaries(t *testing.T) {
	// Pulumi's two runs differ, which calls for the recheck. The model succeeds where this Terraform did not.
	applies := 0
	tools := withPulumiFault(func() error {
		if applies++; applies == 1 {
			return errors.New("only once")
		}
		return nil
	})
	tools.Terraform = func(c *scenario.Case) Driver[trace.Terraform] {
		return faulty[trace.Terraform]{Models().Terraform(c), func() error { return errors.New("wrong") }}
	}
	steps, err := tools.Case(t.Context(), twoApplies(t))
	if err != nil || lastSuspect(twoApplies(t), steps) < 0 {
		t.Fatalf("no step is suspect: %v", err)
	}
	if varies, err := tools.Recheck(t.Context(), twoApplies(t), steps); varies || err != nil {
		t.Errorf("got %t, %v", varies, err)
	}
}

func TestThePlanAfterAnApplyIsRechecked(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1,
		"schema": {"a": {"type": "set", "optional": true, "hash": "lower", "elem": {"type": "string"}}},
		"steps": [{"op": "apply", "config": {"a": ["x"]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []bool{false, true} {
		steps, err := Tools{}.Case(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		steps[0].Settled.Pulumi.Action = scenario.Update
		if want { // its effect is still none, and no later run plans it
			steps[0].Settled.Terraform.Action = scenario.Update
		}
		if varies, err := (Tools{}).Recheck(t.Context(), c, steps); varies != want || steps[0].TerraformVaries != want || err != nil {
			t.Errorf("got %t and %v, want %t", varies, err, want)
		}
	}
}
