package play

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/oracle"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// hangLimit is about a thousand times what a call takes, and inside the ten seconds that Go's
// fuzzer allows an input.
const hangLimit = 8 * time.Second

// rechecks is enough to see an order that Go's maps give one time in eight, in all but one case in 600.
const rechecks = 48

// Models returns the in-process models of both tools.
func Models() Tools {
	tools := Traced(nil)
	tools.Limit, tools.Rechecks, tools.Announce = hangLimit, rechecks, nil
	return tools
}

// Traced returns the models, writing every request, response and state to w. They have no time
// limit, so that a debugger can stop them.
func Traced(w io.Writer) Tools {
	return Tools{
		Terraform: func(*scenario.Case) Driver[trace.Terraform] {
			return terraformModel{&oracle.Resource{Type: provider.ResourceType, Trace: w}}
		},
		Pulumi: func(c *scenario.Case) Driver[trace.Pulumi] {
			return PulumiModel{&engine.Engine{AccuratePreviews: c.AccuratePreviews, Trace: w}}
		},
		Announce: func(what string) { _, _ = fmt.Fprintf(w, "\n== %s\n", what) },
	}
}

// DiffOnly is the model of Pulumi for a run in which only the actions and the diffs matter.
func DiffOnly(c *scenario.Case) Driver[trace.Pulumi] {
	return PulumiModel{&engine.Engine{AccuratePreviews: c.AccuratePreviews, DiffOnly: true}}
}

type terraformModel struct{ *oracle.Resource }

func (m terraformModel) Use(ctx context.Context, p provider.Provider) error {
	m.ProviderConfig = p.Config
	return m.Resource.Use(ctx, p.NewServer)
}

func (m terraformModel) Plan(ctx context.Context, step scenario.Step) (trace.Terraform, error) {
	return m.Resource.Plan(ctx, step.Config, step.IgnoreChanges)
}

func (m terraformModel) Apply(ctx context.Context, step scenario.Step) (trace.Terraform, error) {
	return m.Resource.Apply(ctx, step.Config, step.IgnoreChanges)
}

func (m terraformModel) Adopt(ctx context.Context, id string, step scenario.Step) (trace.Terraform, error) {
	return m.Resource.Adopt(ctx, id, step.Config, step.IgnoreChanges)
}

func (m terraformModel) Restore(_ context.Context, prior Prior) (trace.Terraform, error) {
	return m.Resource.Restore(prior.Terraform)
}

// PulumiModel makes a Driver of the engine's model.
type PulumiModel struct{ *engine.Engine }

// Restore implements Driver.
func (m PulumiModel) Restore(ctx context.Context, prior Prior) (trace.Pulumi, error) {
	return m.Engine.Restore(ctx, prior.ID, prior.Pulumi)
}
