package play

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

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
	// importedConfig is the configuration that the tool generates for what it has imported.
	importedConfig func(*spelling.Shape, T) scenario.Value
}

var (
	terraformSide = side[trace.Terraform]{
		name:    "terraform",
		outcome: func(t *trace.Terraform) *trace.Outcome { return &t.Outcome },
		importedConfig: func(shape *spelling.Shape, t trace.Terraform) scenario.Value {
			return values.Configurable(shape.Block, t.State)
		},
	}
	pulumiSide = side[trace.Pulumi]{
		name:    "pulumi",
		judged:  true,
		outcome: func(p *trace.Pulumi) *trace.Outcome { return &p.Outcome },
		importedConfig: func(shape *spelling.Shape, p trace.Pulumi) scenario.Value {
			return shape.ToTerraform(p.Inputs)
		},
	}
)

// A player takes one tool through a case.
type player[T any] struct {
	side[T]
	tools  Tools
	driver Driver[T]
	cloud  *provider.Cloud
	// release is the provider's, but for its schema.
	release provider.Provider
	// deadline, unless it is zero, is the whole case's.
	deadline time.Time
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
	p.release = provider.Provider{SDK: c.SDK, SchemaVersion: c.SchemaVersion}
	p.deadline, _ = ctx.Deadline()
	p.use(ctx, "start", c.Schema)
	for i, step := range c.Steps {
		label, schema := fmt.Sprintf("step %d (%s)", i, step.Op), c.SchemaAt(i)
		if p.tools.probes(i) && step.Config.Contains(hasOrder) {
			steps[i].reordered = p.probe(ctx, label+", sets reversed", values.ReverseSets(step.Config), step.IgnoreChanges)
		}
		steps[i].step = p.step(ctx, label, step, schema)
		switch {
		case !p.tools.probes(i) || p.outcome(&steps[i].step).Failed():
		case step.Op == scenario.Apply:
			steps[i].settled = p.probe(ctx, label+", planned again", step.Config, step.IgnoreChanges)
		case step.Op == scenario.Import:
			steps[i].settled = p.probe(ctx, label+", planned as imported", p.importedConfig(spelling.Of(p.release.SDK, schema), steps[i].step), nil)
		}
		steps[i].hung = errors.Is(p.broken, guard.ErrHang)
		if p.overdue() {
			<-ctx.Done() // at once
		}
		if ctx.Err() != nil {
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

func (p *player[T]) step(ctx context.Context, label string, step scenario.Step, schema scenario.Schema) T {
	if step.Op == scenario.Upgrade {
		return p.use(ctx, label, schema)
	}
	return p.call(label, func() (record T, err error) {
		switch step.Op {
		case scenario.Plan:
			return p.driver.Plan(ctx, step.Config, step.IgnoreChanges)
		case scenario.Apply:
			return p.driver.Apply(ctx, step.Config, step.IgnoreChanges)
		case scenario.Refresh:
			return p.driver.Refresh(ctx)
		case scenario.Import:
			if step.Remote != nil && p.cloud.Snapshot().Len() == 0 {
				p.cloud.Create(scenario.Object(nil))
			}
			p.drift(step.Remote)
			return p.driver.Import(ctx, p.cloud.Newest())
		case scenario.State:
			return p.driver.Restore(ctx, p.restoreCloud(step, schema))
		case scenario.Drift:
			p.drift(step.Remote)
		case scenario.Upgrade: // done above
		}
		return record, nil
	})
}

func (p *player[T]) use(ctx context.Context, label string, schema scenario.Schema) T {
	record := p.call(label, func() (record T, err error) {
		if p.tools.Provider != nil {
			return record, p.driver.Use(ctx, p.tools.Provider(p.cloud))
		}
		release := p.release
		release.Schema = schema
		return record, p.driver.Use(ctx, release.Over(p.cloud))
	})
	if outcome := p.outcome(&record); outcome.Failed() && p.broken == nil {
		p.broken = guard.Restated(outcome.Error, failures[outcome.Failure])
	}
	return record
}

func (p *player[T]) probe(ctx context.Context, label string, config scenario.Value, ignoreChanges []scenario.Path) *T {
	return new(p.call(label, func() (T, error) { return p.driver.Plan(ctx, config, ignoreChanges) }))
}

// call makes one call to the tool, and records an error, a panic or a hang as its outcome.
func (p *player[T]) call(label string, f func() (T, error)) T {
	var record T
	err := p.broken
	if err == nil {
		if p.tools.Announce != nil {
			p.tools.Announce(p.name + ": " + label)
		}
		record, err = guard.Within(p.limit(), f)
	}
	if errors.Is(err, guard.ErrHang) || errors.Is(err, ErrAborted) {
		p.broken = err
	}
	outcome := p.outcome(&record)
	if err != nil {
		outcome.Action, outcome.Error, outcome.Failure = scenario.Error, err.Error(), failureOf(err)
	}
	outcome.Cloud = p.cloud.Snapshot()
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

// limit returns how long the next call may take. Terraform's side can have all the time that the case has left.
func (p *player[T]) limit() time.Duration {
	left := max(time.Until(p.deadline), time.Nanosecond)
	switch {
	case p.deadline.IsZero():
		return p.tools.Limit
	case p.judged && p.tools.Limit > 0:
		return min(p.tools.Limit, left)
	default:
		return left
	}
}

func (p *player[T]) overdue() bool { return !p.deadline.IsZero() && !time.Now().Before(p.deadline) }

func (p *player[T]) drift(remote map[string]scenario.Value) {
	id := p.cloud.Newest()
	fields := p.cloud.Get(id).Entries()
	maps.Copy(fields, remote)
	p.cloud.Update(id, scenario.Object(fields))
}

// restoreCloud leaves a state step's object alone in the cloud, and returns the state to go with it.
func (p *player[T]) restoreCloud(step scenario.Step, schema scenario.Schema) Prior {
	if p.release.SDK == scenario.Framework { // which lets no provider return them
		step.Values = values.WithoutDuplicates(schema, step.Values)
	}
	p.cloud.Reset()
	id := p.cloud.Create(step.Values)
	prior := Prior{ID: id, Terraform: step.Values.With("id", scenario.String(id))}
	if p.release.SDK == scenario.Framework { // SDKv2 does this itself whenever it reads state
		prior.Terraform = values.WithEmptyBlocks(schema, prior.Terraform)
	}
	if step.Pulumi != nil {
		prior.Pulumi = *step.Pulumi
		prior.Pulumi.Outputs = prior.Pulumi.Outputs.With("id", scenario.String(id))
	} else {
		prior.Pulumi = spelling.Of(p.release.SDK, schema).LegacyState(values.Configurable(schema, step.Values), step.Values, id)
		if version := p.release.SchemaVersion; version > 0 {
			prior.Pulumi.Outputs = prior.Pulumi.Outputs.With(spelling.MetaKey, scenario.String(fmt.Sprintf(`{"schema_version":"%d"}`, version)))
		}
	}
	return prior
}

func hasOrder(v scenario.Value) bool { return v.Kind() == scenario.KindSet && v.Len() > 1 }
