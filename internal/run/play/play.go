// Package play takes both tools through the steps of a case, each with a provider and a cloud of
// its own, and records what they do. It works the same for the models and for the real CLIs.
package play

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Driver is a tool that manages one resource. T is its record of a step. An error is the tool's
// own answer, and fails only that step, unless it is ErrAborted.
type Driver[T any] interface {
	// Use starts, upgrades or configures the provider, which runs until the context ends.
	Use(context.Context, provider.Provider) error
	Plan(context.Context, scenario.Step) (T, error)
	Apply(context.Context, scenario.Step) (T, error)
	// Adopt drops the state, then applies a program that imports the object.
	Adopt(ctx context.Context, id string, step scenario.Step) (T, error)
	Refresh(context.Context) (T, error)
	// Import drops the state, then imports the object.
	Import(ctx context.Context, id string) (T, error)
	// Restore replaces the state.
	Restore(context.Context, Prior) (T, error)
}

// ErrAborted marks a failure of the machinery around a tool, which says nothing about the case.
var ErrAborted = errors.New("could not run the case")

// A Prior is the state that a resource starts from, as each tool stores it.
type Prior struct {
	ID        string
	Terraform scenario.Value
	// Private is the provider's private data in Terraform's state. Pulumi has it among the outputs.
	Private []byte
	Pulumi  scenario.StoredState
}

// Tools says how a case is played. The zero value plays all of it, with the in-process models and the linked bridge.
type Tools struct {
	// Terraform and Pulumi, if not nil, make drivers in place of the models.
	Terraform func(*scenario.Case) Driver[trace.Terraform]
	Pulumi    func(*scenario.Case) Driver[trace.Pulumi]
	// Provider, if not nil, makes the provider in place of the one that the case's schema describes.
	Provider func(release.Release, *provider.Cloud) provider.Provider
	// Limit is how long one call may take before it counts as a hang, if not HangLimit.
	Limit time.Duration
	// Extras, if not nil, leaves out some of the extra plans and of the second run.
	Extras Extras
	// Memo, if not nil, is shared by the runs of one case, and of parts of it.
	Memo *provider.Memo
	// Trace, if not nil, gets every request, response and state of the models. The case then runs on the caller's
	// goroutine and with no limit, so that a debugger can stop it.
	Trace io.Writer
}

// HangLimit is about a thousand times what a call takes, and inside the ten seconds that Go's fuzzer allows an input.
const HangLimit = 8 * time.Second

// A large case is no hang. The limit grows with the case's size, and the bridge
// also gets a multiple of the time that Terraform took.
const (
	bytesPerLimit = 16 << 10
	Slowdown      = 20
)

// A Run is what both tools did in a case.
type Run struct {
	Steps []trace.Step
	// Reference is Terraform's side alone, which another bridge can be played against. It also has the extra plans
	// that Pulumi did not get to.
	Reference []trace.Step
}

// Case plays a case. An error means that the case is invalid, unless IsUnjudged holds.
func (t Tools) Case(ctx context.Context, c *scenario.Case) ([]trace.Step, error) {
	run, err := t.Against(ctx, c, nil)
	return run.Steps, err
}

// Against is Case, but takes Terraform's side from the Reference of an earlier run, if that has all of it.
func (t Tools) Against(ctx context.Context, c *scenario.Case, reference []trace.Step) (Run, error) {
	ctx, stopProviders := context.WithCancel(ctx)
	defer stopProviders()
	t.Limit = callLimit(ctx, cmp.Or(t.Limit, HangLimit)*time.Duration(1+len(c.Encode())/bytesPerLimit))
	if edit.AnyField(c, func(f *scenario.Field) bool { return f.Pulumi.Asset }) {
		if err := CheckTempDir(); err != nil {
			return Run{}, err
		}
	}
	terraform, complete := t.recorded(c, reference)
	if !complete {
		watch := effort.Start()
		err := Validate(c)
		if err == nil {
			terraform, err = t.terraformPlayer(c).play(ctx, c)
		}
		if err != nil {
			return Run{}, err
		}
		if t.Limit > 0 {
			t.Limit += Slowdown * watch.Elapsed()
		}
		reference = paired(terraform, nil, reference)
	}
	pulumi, err := t.pulumiPlayer(c).play(ctx, c)
	if err != nil {
		return Run{}, err
	}
	run := Run{paired(terraform, pulumi, reference), reference}
	if pulumi[len(pulumi)-1].hung {
		return run, nil
	}
	return run, t.repeat(ctx, c, run.Steps)
}

// ReferenceOf returns Terraform's side of steps that were observed in some other way.
func ReferenceOf(steps []trace.Step) (reference []trace.Step) {
	side := func(p *trace.Pair) *trace.Pair {
		if p == nil {
			return nil
		}
		return &trace.Pair{Terraform: p.Terraform}
	}
	for _, s := range steps {
		reference = append(reference, trace.Step{Pair: *side(&s.Pair), Reordered: side(s.Reordered), Settled: side(s.Settled)})
	}
	return reference
}

// recorded returns what Terraform played for a reference, unless that lacks an extra plan which is wanted now.
func (t Tools) recorded(c *scenario.Case, reference []trace.Step) (terraform []played[trace.Terraform], complete bool) {
	side := func(p *trace.Pair) *trace.Terraform {
		if p == nil {
			return nil
		}
		return &p.Terraform
	}
	for i, s := range reference {
		asked := c.Steps[i]
		settles := (asked.Op == scenario.Apply || asked.Op == scenario.Import) && !s.Terraform.Failed()
		if t.Extras.include(ExtraPlans, c, i) && (settles && s.Settled == nil || isReordered(asked) && s.Reordered == nil) {
			return nil, false
		}
		terraform = append(terraform, played[trace.Terraform]{step: s.Terraform, reordered: side(s.Reordered), settled: side(s.Settled)})
	}
	return terraform, reference != nil
}

// paired puts the two sides together. Pulumi's may be nil.
func paired(terraform []played[trace.Terraform], pulumi []played[trace.Pulumi], earlier []trace.Step) []trace.Step {
	steps := make([]trace.Step, len(terraform))
	for i, own := range terraform {
		other := played[trace.Pulumi]{reordered: &trace.Pulumi{}, settled: &trace.Pulumi{}}
		if pulumi != nil {
			other = pulumi[i]
		}
		steps[i] = trace.Step{
			Pair:            trace.Pair{Terraform: own.step, Pulumi: other.step},
			Reordered:       pair(own.reordered, other.reordered),
			Settled:         pair(own.settled, other.settled),
			TerraformVaries: earlier != nil && earlier[i].TerraformVaries,
		}
	}
	return steps
}

func pair(terraform *trace.Terraform, pulumi *trace.Pulumi) *trace.Pair {
	if terraform == nil || pulumi == nil {
		return nil
	}
	return &trace.Pair{Terraform: *terraform, Pulumi: *pulumi}
}
