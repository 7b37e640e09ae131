package play

import (
	"context"
	"errors"
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A side is what a player needs to know about one tool's records.
type side[T any] struct {
	name string
	// judged is set for the tool whose hang is a bug.
	judged  bool
	outcome func(*T) *trace.Outcome
	// asked returns the case as the tool is given it.
	asked func(*scenario.Case) *scenario.Case
	// importedConfig is the configuration that the tool generates for what it has imported.
	importedConfig func(*spelling.Shape, T) scenario.Value
}

var (
	terraformSide = side[trace.Terraform]{
		name:    "terraform",
		outcome: func(t *trace.Terraform) *trace.Outcome { return &t.Outcome },
		asked:   release.ForTerraform,
		importedConfig: func(shape *spelling.Shape, t trace.Terraform) scenario.Value {
			return shape.WithAddedToImported(values.Configurable(toldToTerraform(shape), t.State))
		},
	}
	pulumiSide = side[trace.Pulumi]{
		name:    "pulumi",
		judged:  true,
		outcome: func(p *trace.Pulumi) *trace.Outcome { return &p.Outcome },
		asked:   func(c *scenario.Case) *scenario.Case { return c },
		importedConfig: func(shape *spelling.Shape, p trace.Pulumi) scenario.Value {
			return shape.ToTerraform(p.Inputs)
		},
	}
)

// A player takes one tool through a case.
type player[T any] struct {
	side[T]
	tools   Tools
	driver  Driver[T]
	cloud   *provider.Cloud
	release release.Release
	// broken fails every later call: the provider did not start, or a call that hung still holds the driver.
	broken error
}

type played[T any] struct {
	step               T
	reordered, settled *T
	hung               bool
}

func newPlayer[T any](tools Tools, s side[T], driver Driver[T]) *player[T] {
	return &player[T]{side: s, tools: tools, driver: driver, cloud: new(provider.Cloud)}
}

func (p *player[T]) play(ctx context.Context, c *scenario.Case) ([]played[T], error) {
	steps := make([]played[T], len(c.Steps))
	p.release = release.First(c)
	for i, step := range p.asked(c).Steps {
		// Settings are compared as written, since Pulumi sees the order and the duplicates in a set.
		label, old := fmt.Sprintf("step %d (%s)", i, step.Op), p.release.Config.String()
		if p.release = p.release.After(step); step.Op != scenario.Upgrade && (i == 0 || old != p.release.Config.String()) {
			p.use(ctx, "start")
		}
		probes := p.tools.Extras.include(ExtraPlans, c, i)
		if probes && isReordered(step) {
			steps[i].reordered = p.probe(ctx, label+", sets reversed", step, values.ReverseSets(step.Config))
		}
		steps[i].step = p.step(ctx, label, step)
		switch {
		case !probes || p.outcome(&steps[i].step).Failed():
		case step.Op == scenario.Apply:
			steps[i].settled = p.probe(ctx, label+", planned again", step, step.Config)
		case step.Op == scenario.Import:
			steps[i].settled = p.probe(ctx, label+", planned as imported", step, p.importedConfig(p.release.Shape(), steps[i].step))
		}
		steps[i].hung = errors.Is(p.broken, guard.ErrHang)
		if err := p.cloud.Lost(); err != nil {
			return nil, err
		}
		if hasEnded(ctx) {
			return nil, Ended(ctx)
		}
		if errors.Is(p.broken, ErrAborted) {
			return nil, p.broken
		}
		if steps[i].hung && !p.judged {
			return nil, fmt.Errorf("%w: Terraform's own side stalls at %s: %w", ErrTooSlow, label, p.broken)
		}
	}
	return steps, nil
}

func (p *player[T]) step(ctx context.Context, label string, step scenario.Step) T {
	if step.Op == scenario.Upgrade {
		p.migrateCloud()
		return p.use(ctx, label)
	}
	return p.call(ctx, label, func() (record T, err error) {
		switch step.Op {
		case scenario.Plan:
			return p.driver.Plan(ctx, step)
		case scenario.Apply:
			return p.apply(ctx, step)
		case scenario.Refresh:
			return p.driver.Refresh(ctx)
		case scenario.Import:
			return p.driver.Import(ctx, p.place(step.Remote))
		case scenario.State:
			return p.driver.Restore(ctx, p.restoreCloud(step))
		case scenario.Drift:
			p.drift(step.Remote)
		case scenario.Upgrade: // done above
		}
		return record, nil
	})
}

// apply takes the error that the step asks for as a part of its answer, and not as a failure.
func (p *player[T]) apply(ctx context.Context, step scenario.Step) (record T, err error) {
	p.cloud.Interrupt(step.Fails)
	defer p.cloud.Interrupt("")
	if step.Import != nil {
		record, err = p.driver.Adopt(ctx, p.place(step.Import), step)
	} else {
		record, err = p.driver.Apply(ctx, step)
	}
	if provider.IsInterruption(err) {
		p.outcome(&record).Interrupted, err = true, nil
	}
	return record, err
}

func (p *player[T]) use(ctx context.Context, label string) T {
	record := p.call(ctx, label, func() (record T, err error) {
		if p.tools.Provider != nil {
			return record, p.driver.Use(ctx, p.tools.Provider(p.release, p.cloud))
		}
		return record, p.driver.Use(ctx, provider.Provider{Release: p.release, Memo: p.tools.Memo}.Over(p.cloud))
	})
	if outcome := p.outcome(&record); outcome.Failed() && p.broken == nil {
		p.broken = guard.Restated(outcome.Error, failures[outcome.Failure])
	}
	return record
}

// probe plans a configuration, with the step's options.
func (p *player[T]) probe(ctx context.Context, label string, step scenario.Step, config scenario.Value) *T {
	step.Config = config
	return new(p.call(ctx, label, func() (T, error) { return p.driver.Plan(ctx, step) }))
}

// call makes one call to the tool, and records an error, a panic or a hang as its outcome.
func (p *player[T]) call(ctx context.Context, label string, f func() (T, error)) T {
	var record T
	err := p.broken
	if err == nil {
		if p.tools.Trace != nil {
			_, _ = fmt.Fprintf(p.tools.Trace, "\n== %s: %s\n", p.name, label)
		}
		record, err = p.guarded(ctx, f)
	}
	if errors.Is(err, guard.ErrHang) || errors.Is(err, ErrAborted) || err != nil && ctx.Err() != nil {
		p.broken = err
	}
	outcome := p.outcome(&record)
	if err != nil {
		outcome.Action, outcome.Error, outcome.Failure = scenario.Error, err.Error(), failureOf(err)
	}
	outcome.Cloud, outcome.Requests = p.cloud.Snapshot(), p.cloud.TakeRequests()
	return record
}

var failures = map[trace.Failure]error{trace.Rejected: engine.ErrRejected, trace.Panicked: guard.ErrPanic, trace.Hung: guard.ErrHang}

func failureOf(err error) trace.Failure {
	for failure, mark := range failures {
		if errors.Is(err, mark) {
			return failure
		}
	}
	return trace.Errored
}

// guarded gives Terraform's side all the time that the case has left.
func (p *player[T]) guarded(ctx context.Context, f func() (T, error)) (T, error) {
	switch limited := BudgetOf(ctx) != nil; {
	case !limited && p.tools.Trace != nil:
		return callWithin(context.WithoutCancel(ctx), 0, f)
	case limited && !p.judged:
		return callWithin(ctx, 0, f)
	default:
		return callWithin(ctx, p.tools.Limit, f)
	}
}

// isReordered reports whether a step gets a plan with its sets reversed. One that imports has no state before it to plan from.
func isReordered(step scenario.Step) bool {
	return step.Import == nil && step.Config.Contains(func(v scenario.Value) bool { return v.Kind() == scenario.KindSet && v.Len() > 1 })
}

// toldToTerraform returns the fields as the protocol has them, where that is all that the bridge knows too. A part of an
// attribute's type is not computed there, so a generated configuration has it.
func toldToTerraform(shape *spelling.Shape) scenario.Schema {
	if !shape.Dynamic {
		return shape.Block
	}
	schema := shape.Block.Clone()
	for _, attribute := range edit.Fields(schema) {
		for _, f := range edit.Fields(attribute.Block) {
			f.Optional = f.Optional || attribute.AttrMode && !f.Required
		}
	}
	return schema
}
