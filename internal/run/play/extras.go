package play

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An Extra is something that is played besides a step itself, since some property needs it.
type Extra uint8

// The extras, which can be combined.
const (
	// ExtraPlans are a trace.Step's Reordered and Settled.
	ExtraPlans Extra = 1 << iota
	// SecondRun is its Again.
	SecondRun
)

// Extras chooses them for each step. Nil chooses all.
type Extras func(c *scenario.Case, step int) Extra

func (e Extras) include(extra Extra, c *scenario.Case, step int) bool {
	return e == nil || e(c, step)&extra != 0
}

// StepsOnly chooses none.
func StepsOnly(*scenario.Case, int) Extra { return 0 }

// Sampled is a search's choice. Its second run has all that stores something, and one plan in four.
func Sampled(c *scenario.Case, step int) Extra {
	if c.Steps[step].Op != scenario.Plan || (step+len(c.Steps))%4 == 0 {
		return ExtraPlans | SecondRun
	}
	return ExtraPlans
}

// OnlyAt chooses some for one step, and none for the others.
func OnlyAt(chosen int, extra Extra) Extras {
	return func(_ *scenario.Case, step int) Extra {
		if step == chosen {
			return extra
		}
		return 0
	}
}

// repeat plays Pulumi's side a second time. It needs the chosen steps, and all before them that last.
func (t Tools) repeat(ctx context.Context, c *scenario.Case, steps []trace.Step) error {
	var indices []int
	for i, step := range slices.Backward(c.Steps) {
		if indices != nil && edit.Lasts(step) || t.Extras.include(SecondRun, c, i) {
			indices = slices.Insert(indices, 0, i)
		}
	}
	if indices == nil {
		return nil
	}
	chosen := edit.Only(c, func(step int) bool { return slices.Contains(indices, step) })
	t.Extras = StepsOnly
	second := t.pulumiPlayer(c)
	second.name += " again"
	again, err := second.play(ctx, chosen)
	for j := range again {
		steps[indices[j]].Again = &again[j].step
	}
	return err
}
