package reduce

import (
	"iter"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func dropSteps(c *scenario.Case) iter.Seq[change] {
	return func(yield func(change) bool) {
		for from, to := range spans(len(c.Steps)) {
			if !yield(func(c *scenario.Case) { c.Steps = slices.Delete(c.Steps, from, to) }) {
				return
			}
		}
	}
}

// simplifySteps turns steps into plainer ones, and drops their options.
func simplifySteps(c *scenario.Case) iter.Seq[change] {
	changes := []change{func(c *scenario.Case) { c.AccuratePreviews = nil }}
	for i, step := range c.Steps {
		changes = append(changes, func(c *scenario.Case) { c.Steps[i].Expect = nil })
		for j := range step.IgnoreChanges {
			changes = append(changes, func(c *scenario.Case) {
				c.Steps[i].IgnoreChanges = slices.Delete(c.Steps[i].IgnoreChanges, j, j+1)
			})
		}
		for _, name := range scenario.Map(step.Remote).Keys() {
			changes = append(changes, func(c *scenario.Case) { delete(c.Steps[i].Remote, name) })
		}
		switch data := edit.Data(step); {
		case step.Op == scenario.Upgrade:
			changes = append(changes, func(c *scenario.Case) { // start out upgraded
				c.Schema, c.Steps = c.Steps[i].Schema, slices.Delete(c.Steps, i, i+1)
			})
		case step.Op == scenario.Apply && i == len(c.Steps)-1:
			changes = append(changes, func(c *scenario.Case) { c.Steps[i].Op = scenario.Plan })
		case !step.Op.Plans() && !data.IsNull():
			changes = append(changes, func(c *scenario.Case) { c.Steps[i] = scenario.Step{Op: scenario.Apply, Config: data} })
		}
	}
	return slices.Values(changes)
}
