package play

import (
	"context"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// crossCheck looks at what only Pulumi fails, once the tools have parted. Terraform's success there may only mean
// that it was asked something else, so it is given Pulumi's state and inputs, and the paths that both ignore.
func (t Tools) crossCheck(ctx context.Context, c *scenario.Case, steps []trace.Step) error {
	if t.StandIn != nil {
		t.Terraform = t.StandIn
	}
	t.StepsOnly = true
	parted := false
	for i := range steps {
		s, asked := &steps[i], c.Steps[i]
		before := parted || len(asked.PulumiIgnoreChanges) > 0
		if asked.Op != scenario.Plan {
			parted = before || s.Terraform.Effect() != s.Pulumi.Action || !s.Terraform.Cloud.Equal(s.Pulumi.Cloud)
		}
		for _, q := range []question{
			{s.Reordered, before, scenario.Plan, steps[:i], i},
			{&s.Pair, before, asked.Op, steps[:i], i},
			{s.Settled, parted || asked.Op == scenario.Import, scenario.Plan, steps[:i+1], i}, // each tool plans what it imported
		} {
			if q.Pair == nil || !q.parted || !q.Pulumi.Failed() || q.Terraform.Failed() {
				continue
			}
			if twin := q.forTerraform(c); twin != nil {
				answers, err := newPlayer(t, terraformSide, t.Terraform(twin)).play(ctx, twin)
				if err != nil {
					return err
				}
				q.Pulumi.TerraformFailsToo = isPassedOn(answers[len(answers)-1].step.Error, q.Pulumi.Error)
			}
		}
	}
	return nil
}

// A question is one that both tools have answered, after some steps.
type question struct {
	*trace.Pair
	parted bool
	op     scenario.Op
	after  []trace.Step
	step   int
}

// forTerraform returns a case that ends in the question as Pulumi had it, or nil if that is no plan, apply or refresh
// of a stored resource.
func (q question) forTerraform(c *scenario.Case) *scenario.Case {
	writer, outputs := lastWritten(c, q.after)
	last := scenario.Step{Op: q.op}
	if r := release.At(c, q.step); q.op.Plans() {
		last.Config, last.Provider = r.Shape().ToTerraform(q.Pulumi.NewInputs), r.Config
		last.IgnoreChanges = c.Steps[q.step].IgnoreChanges
	}
	imports := c.Steps[q.step].Import != nil && len(q.after) == q.step
	if writer < 0 || imports || last.Config.IsNull() && q.op != scenario.Refresh {
		return nil
	}
	upgrades := func(steps []scenario.Step) []scenario.Step {
		return slices.DeleteFunc(slices.Clone(steps), func(s scenario.Step) bool { return s.Op != scenario.Upgrade })
	}
	shape := release.ShapeAt(c, writer)
	state := scenario.Step{Op: scenario.State, Values: values.Fit(shape.Field, values.AsDeclared(shape.Field, shape.ToTerraform(outputs)))}
	twin := *c
	twin.Steps = slices.Concat(upgrades(c.Steps[:writer]), []scenario.Step{state}, upgrades(c.Steps[writer:q.step]), []scenario.Step{last})
	return &twin
}

// lastWritten returns Pulumi's outputs after the steps, and the one that wrote them, or -1.
func lastWritten(c *scenario.Case, steps []trace.Step) (int, scenario.Value) {
	for i, s := range slices.Backward(steps) {
		if !s.Pulumi.Outputs.IsNull() && s.Pulumi.Action != scenario.NoOp {
			return i, s.Pulumi.Outputs
		} else if c.Steps[i].Import != nil { // which is stored, whatever becomes of the apply
			return i, s.Pulumi.OldOutputs
		}
	}
	return -1, scenario.Value{}
}

// isPassedOn reports whether Pulumi's error quotes the start of Terraform's. The rest can name another element in each run.
func isPassedOn(terraform, pulumi string) bool {
	const enough = 3
	words := strings.Fields(terraform)
	return len(words) > 0 && strings.Contains(pulumi, strings.Trim(strings.Join(words[:min(len(words), enough)], " "), ":."))
}
