package play

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/oracle"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func (t Tools) terraformPlayer(c *scenario.Case) *player[trace.Terraform] {
	if t.Terraform != nil {
		return newPlayer(t, terraformSide, t.Terraform(c))
	}
	return newPlayer(t, terraformSide, terraformModel{&oracle.Resource{Type: provider.ResourceType, Trace: t.Trace}})
}

func (t Tools) pulumiPlayer(c *scenario.Case) *player[trace.Pulumi] {
	if t.Pulumi != nil {
		return newPlayer(t, pulumiSide, t.Pulumi(c))
	}
	return newPlayer(t, pulumiSide, PulumiModel{&engine.Engine{AccuratePreviews: c.AccuratePreviews, Trace: t.Trace}})
}

// Models returns the zero Tools with its drivers spelled out, for a caller that wraps them.
func Models() Tools {
	return Tools{
		Terraform: func(c *scenario.Case) Driver[trace.Terraform] { return Tools{}.terraformPlayer(c).driver },
		Pulumi:    func(c *scenario.Case) Driver[trace.Pulumi] { return Tools{}.pulumiPlayer(c).driver },
	}
}

// DiffOnly is the model of Pulumi for a run in which only the actions and the diffs matter.
func DiffOnly(c *scenario.Case) Driver[trace.Pulumi] {
	return PulumiModel{&engine.Engine{AccuratePreviews: c.AccuratePreviews, DiffOnly: true}}
}

type terraformModel struct{ *oracle.Resource }

func (m terraformModel) Use(ctx context.Context, p provider.Provider) error {
	m.ProviderConfig = p.Config
	return m.Resource.Use(ctx, func() (tfprotov6.ProviderServer, error) {
		server, err := p.NewServer()
		return p.Remembering(server), err
	})
}

func (m terraformModel) Plan(ctx context.Context, step scenario.Step) (trace.Terraform, error) {
	return m.Resource.Plan(ctx, step.Config, step.IgnoreChanges)
}

func (m terraformModel) Apply(ctx context.Context, step scenario.Step) (trace.Terraform, error) {
	return m.untainted(m.Resource.Apply(ctx, step.Config, step.IgnoreChanges))
}

// untainted keeps the object of a create that the case interrupts, as Pulumi does. Of another failure, Terraform shows only the error.
func (m terraformModel) untainted(step trace.Terraform, err error) (trace.Terraform, error) {
	if provider.IsInterruption(err) {
		m.Untaint()
	} else if err != nil {
		return trace.Terraform{}, err
	}
	return step, err
}

func (m terraformModel) Adopt(ctx context.Context, id string, step scenario.Step) (trace.Terraform, error) {
	return m.untainted(m.Resource.Adopt(ctx, id, step.Config, step.IgnoreChanges))
}

func (m terraformModel) Restore(_ context.Context, prior Prior) (trace.Terraform, error) {
	return m.Resource.Restore(prior.Terraform, prior.Private)
}

// PulumiModel makes a Driver of the engine's model.
type PulumiModel struct{ *engine.Engine }

// Restore implements Driver.
func (m PulumiModel) Restore(ctx context.Context, prior Prior) (trace.Pulumi, error) {
	return m.Engine.Restore(ctx, prior.ID, prior.Pulumi)
}
