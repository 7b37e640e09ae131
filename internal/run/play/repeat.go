package play

import (
	"context"
	"hash/crc32"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// FewPlans is a search's choice for Tools.Repeats: all that stores something, and one plan in four.
func FewPlans(c *scenario.Case, step int) bool {
	return c.Steps[step].Op != scenario.Plan || (step+len(c.Steps))%4 == 0
}

// FewCases is FewPlans in about one case of eight.
func FewCases(c *scenario.Case, step int) bool {
	return FewPlans(c, step) && crc32.ChecksumIEEE([]byte(c.Steps[0].String()))%8 == 0
}

// repeat plays Pulumi's side a second time. It needs the chosen steps, and all before them that last.
func (t Tools) repeat(ctx context.Context, c *scenario.Case, steps []trace.Step) error {
	var indices []int
	for i, step := range slices.Backward(c.Steps) {
		if indices != nil && edit.Lasts(step) || t.Repeats == nil || t.Repeats(c, i) {
			indices = slices.Insert(indices, 0, i)
		}
	}
	if indices == nil {
		return nil
	}
	chosen := edit.Only(c, func(step int) bool { return slices.Contains(indices, step) })
	t.StepsOnly = true
	second := pulumiSide
	second.name += " again"
	again, err := newPlayer(t, second, t.Pulumi(c)).play(ctx, chosen)
	for j := range again {
		steps[indices[j]].Again = &again[j].step
	}
	return err
}
