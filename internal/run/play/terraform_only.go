package play

import (
	"cmp"
	"context"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// TerraformOnly plays just Terraform's side of a case's own steps, which is a cheap way to learn
// whether it accepts them. Its errors are those of Case.
func (t Tools) TerraformOnly(ctx context.Context, c *scenario.Case) ([]trace.Terraform, error) {
	if err := Validate(c); err != nil {
		return nil, err
	}
	ctx, stopProvider := context.WithCancel(ctx)
	defer stopProvider()
	t.Extras, t.Limit = StepsOnly, cmp.Or(t.Limit, HangLimit)
	played, err := t.terraformPlayer(c).play(ctx, c)
	steps := make([]trace.Terraform, len(played))
	for i, p := range played {
		steps[i] = p.step
	}
	return steps, err
}
