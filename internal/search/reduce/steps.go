package reduce

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func dropSteps(c *scenario.Case) (changes []change) {
	for _, s := range spans(len(c.Steps)) {
		changes = append(changes, func(c *scenario.Case) {
			*c = *edit.Only(c, func(step int) bool { return step < s.from || step >= s.to })
		})
	}
	return changes
}

// simplifySteps turns steps into plainer ones, and drops their options.
func simplifySteps(c *scenario.Case) []change {
	changes := []change{
		func(c *scenario.Case) { c.AccuratePreviews = nil },
		func(c *scenario.Case) { c.DynamicBridge = false },
		func(c *scenario.Case) { c.Tfgen = false },
		func(c *scenario.Case) { c.NullFields = false },
		func(c *scenario.Case) { c.Language = scenario.Go },
		func(c *scenario.Case) { c.Language = min(c.Language, scenario.NodeJS) }, // which the real programs can confirm
		func(c *scenario.Case) { c.PrivateData = false },
		func(c *scenario.Case) { c.SchemaVersion = 0 },
		func(c *scenario.Case) { c.Identity, c.ComputeID = scenario.StringID, false },
		func(c *scenario.Case) { c.ComputeID = false },
	}
	for _, at := range edit.Addresses(c.Provider) {
		changes = append(changes, func(c *scenario.Case) { delete(at.Parent().Block(c.Provider), at.Name()) })
	}
	for i, step := range c.Steps {
		changes = append(changes,
			func(c *scenario.Case) { c.Steps[i].Expect = nil },
			func(c *scenario.Case) { c.Steps[i].Provider = scenario.Value{} },
			func(c *scenario.Case) { c.Steps[i].Import = nil },
			func(c *scenario.Case) { c.Steps[i].Fails = "" },
			func(c *scenario.Case) { c.Steps[i].ReplaceOnChanges = nil },
			func(c *scenario.Case) { c.Steps[i].Provider = values.WithoutSecrecy(step.Provider) },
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
	return changes
}

// dropStored removes what a state step gives as Pulumi's own state: all of it, or one property.
func dropStored(c *scenario.Case) (changes []change) {
	for i, step := range c.Steps {
		if step.Pulumi == nil {
			continue
		}
		changes = append(changes, func(c *scenario.Case) { c.Steps[i].Pulumi = nil })
		for _, key := range values.Keys(step.Pulumi.Inputs, step.Pulumi.Outputs) {
			changes = append(changes, func(c *scenario.Case) {
				c.Steps[i].Pulumi = &scenario.StoredState{Inputs: step.Pulumi.Inputs.Without(key), Outputs: step.Pulumi.Outputs.Without(key)}
			})
		}
	}
	return changes
}

// storedAgrees reports whether each state step starts both tools from the same values. A change that
// broke this would make failures of its own.
func storedAgrees(c *scenario.Case) bool {
	for i, step := range c.Steps {
		if step.Pulumi == nil {
			continue
		}
		shape := release.ShapeAt(c, i)
		if !shape.ToTerraform(step.Pulumi.Outputs).Equal(shape.ToTerraform(shape.ToPulumi(step.Values))) {
			return false
		}
	}
	return true
}
