package reduce

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func dropSteps(c *scenario.Case) iter.Seq[change] {
	return func(yield func(change) bool) {
		for from, to := range spans(len(c.Steps)) {
			if !yield(func(c *scenario.Case) { *c = *edit.Only(c, func(step int) bool { return step < from || step >= to }) }) {
				return
			}
		}
	}
}

// simplifySteps turns steps into plainer ones, and drops their options.
func simplifySteps(c *scenario.Case) iter.Seq[change] {
	changes := []change{
		func(c *scenario.Case) { c.AccuratePreviews = nil },
		func(c *scenario.Case) { c.DynamicBridge = false },
		func(c *scenario.Case) { c.Tfgen = false },
		func(c *scenario.Case) { c.PrivateData = false },
		func(c *scenario.Case) { c.SchemaVersion = 0 },
	}
	for _, at := range edit.Addresses(c.Provider) {
		changes = append(changes, func(c *scenario.Case) { delete(at.Parent().Block(c.Provider), at.Name()) })
	}
	for i, step := range c.Steps {
		changes = append(changes,
			func(c *scenario.Case) { c.Steps[i].Expect = nil },
			func(c *scenario.Case) { c.Steps[i].Provider = scenario.Value{} },
			func(c *scenario.Case) { c.Steps[i].Import = nil },
			func(c *scenario.Case) { c.Steps[i].SDK = nil },
			func(c *scenario.Case) { c.Steps[i].Minor = false },
			func(c *scenario.Case) { c.Steps[i].Upgrader = nil },
			func(c *scenario.Case) { // Terraform's own paths are plainer
				asked := release.ForTerraform(c).Steps[i]
				c.Steps[i].IgnoreChanges, c.Steps[i].PulumiIgnoreChanges = asked.IgnoreChanges, nil
			})
		for _, key := range slices.Sorted(maps.Keys(step.Upgrader)) {
			changes = append(changes, func(c *scenario.Case) { delete(c.Steps[i].Upgrader, key) })
		}
		for _, name := range step.Provider.Keys() {
			changes = append(changes, func(c *scenario.Case) { c.Steps[i].Provider = step.Provider.Without(name) })
		}
		for _, name := range scenario.Map(step.Import).Keys() {
			changes = append(changes, func(c *scenario.Case) { delete(c.Steps[i].Import, name) })
		}
		for j := range step.PulumiIgnoreChanges {
			changes = append(changes, func(c *scenario.Case) {
				c.Steps[i].PulumiIgnoreChanges = slices.Delete(c.Steps[i].PulumiIgnoreChanges, j, j+1)
			})
		}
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
				c.Binary = cmp.Or(step.Binary, c.Binary)
				c.SDK, c.Schema, c.Steps = c.SDKAt(i), step.Schema.Clone(), slices.Delete(c.Steps, i, i+1)
			})
		case step.Op == scenario.Apply && step.Import == nil && i == len(c.Steps)-1:
			changes = append(changes, func(c *scenario.Case) { c.Steps[i].Op = scenario.Plan })
		case !step.Op.Plans() && !data.IsNull():
			changes = append(changes, func(c *scenario.Case) { c.Steps[i] = scenario.Step{Op: scenario.Apply, Config: data} })
		}
	}
	return slices.Values(changes)
}
