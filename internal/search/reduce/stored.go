package reduce

import (
	"iter"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// dropStored removes what a state step gives as Pulumi's own state: all of it, or one property.
func dropStored(c *scenario.Case) iter.Seq[change] {
	var changes []change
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
	return slices.Values(changes)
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
