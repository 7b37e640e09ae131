package compare

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Handover is a user's upgrade of the bridge: all that one bridge has left after a step, for another to go on from.
type Handover struct {
	Step  int
	Stack engine.Stack
	Cloud scenario.Value
}

// Handovers returns one for each step after which the run has a resource stored.
func (r Run) Handovers() (all []Handover) {
	for i, stack := range r.Stacks {
		if stack.ID != "" {
			all = append(all, r.handover(i))
		}
	}
	return all
}

func (r Run) handover(step int) Handover {
	return Handover{step, r.Stacks[step], r.Steps[step].Pulumi.Cloud}
}

// after returns the whole history of a run that went on from the base's step. The plans after that step are its own.
func (r Run) after(base Run, step int) Run {
	settled := r.Steps[step].Settled
	if r.Steps = slices.Concat(base.Steps[:step+1], r.Steps[step+1:]); r.Steps[step].Settled != nil {
		r.Steps[step].Settled = settled
	}
	return r
}

// A relay is the model of Pulumi, and notes each stack that it stores. Until its handover, if it has one, it does nothing.
type relay struct {
	*engine.Engine
	from     *Handover
	provider provider.Provider
	cloud    *provider.Cloud
	// storing holds the steps to come that can store something.
	storing []int
	stacks  []engine.Stack
}

func newRelay(c *scenario.Case, from *Handover) *relay {
	r := &relay{Engine: &engine.Engine{AccuratePreviews: c.AccuratePreviews}, from: from, stacks: make([]engine.Stack, len(c.Steps))}
	for i, step := range c.Steps {
		if step.Op != scenario.Plan && step.Op != scenario.Drift && step.Op != scenario.Upgrade {
			r.storing = append(r.storing, i)
		}
	}
	return r
}

func (r *relay) tools(memo *provider.Memo) play.Tools {
	return play.Tools{
		Pulumi: func(*scenario.Case) play.Driver[trace.Pulumi] { return r },
		Provider: func(in release.Release, cloud *provider.Cloud) provider.Provider {
			r.cloud = cloud
			return provider.Provider{Release: in, Memo: memo}.Over(cloud)
		},
	}
}

func (r *relay) store(ctx context.Context, call func() (trace.Pulumi, error)) (trace.Pulumi, error) {
	step, from := r.storing[0], r.from
	r.storing = r.storing[1:]
	defer func() { r.stacks[step] = r.Export() }()
	switch {
	case from == nil:
		return call()
	case step < from.Step:
		return trace.Pulumi{}, nil
	}
	r.from = nil
	r.cloud.Restore(from.Cloud)
	return trace.Pulumi{Inputs: from.Stack.Inputs}, r.Load(ctx, r.provider, from.Stack)
}

func (r *relay) Use(ctx context.Context, p provider.Provider) error {
	if r.provider = p; r.from != nil {
		return nil
	}
	return r.Engine.Use(ctx, p)
}

func (r *relay) Plan(ctx context.Context, step scenario.Step) (trace.Pulumi, error) {
	if r.from != nil {
		return trace.Pulumi{}, nil
	}
	return r.Engine.Plan(ctx, step)
}

func (r *relay) Apply(ctx context.Context, step scenario.Step) (trace.Pulumi, error) {
	return r.store(ctx, func() (trace.Pulumi, error) { return r.Engine.Apply(ctx, step) })
}

func (r *relay) Adopt(ctx context.Context, id string, step scenario.Step) (trace.Pulumi, error) {
	return r.store(ctx, func() (trace.Pulumi, error) { return r.Engine.Adopt(ctx, id, step) })
}

func (r *relay) Refresh(ctx context.Context) (trace.Pulumi, error) {
	return r.store(ctx, func() (trace.Pulumi, error) { return r.Engine.Refresh(ctx) })
}

func (r *relay) Import(ctx context.Context, id string) (trace.Pulumi, error) {
	return r.store(ctx, func() (trace.Pulumi, error) { return r.Engine.Import(ctx, id) })
}

func (r *relay) Restore(ctx context.Context, prior play.Prior) (trace.Pulumi, error) {
	return r.store(ctx, func() (trace.Pulumi, error) { return r.Engine.Restore(ctx, prior.ID, prior.Pulumi) })
}
