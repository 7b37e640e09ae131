// Package play takes both tools through the steps of a case, each with a provider and a cloud of
// its own, and records what they do. It works the same for the models and for the real CLIs.
package play

import (
	"context"
	"errors"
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
	Pulumi    scenario.StoredState
}

// Tools makes the drivers for a case.
type Tools struct {
	Terraform func(*scenario.Case) Driver[trace.Terraform]
	Pulumi    func(*scenario.Case) Driver[trace.Pulumi]
	// Provider, if not nil, makes the provider in place of the one that the case's schema describes.
	Provider func(release.Release, *provider.Cloud) provider.Provider
	// Limit is how long one call may take before it counts as a hang. With none, all of the case
	// runs on the caller's goroutine.
	Limit time.Duration
	// StepsOnly leaves out the extra plans and the second run that some properties need.
	StepsOnly bool
	// Probes, if not nil, chooses the steps that get the extra plans, and Repeats those that the second run plays.
	Probes  func(step int) bool
	Repeats func(c *scenario.Case, step int) bool
	// Rechecks is how many more runs Terraform gets to show that it varies, where that could explain a disagreement.
	Rechecks int
	// Matters, if not nil, saves those runs where it says that nothing hangs on them.
	Matters func([]trace.Step) bool
	// StandIn, if not nil, makes those runs in place of a Terraform that is too slow for so many. They
	// are then compared only with each other, so a stand-in that is wrong hides nothing.
	StandIn func(*scenario.Case) Driver[trace.Terraform]
	// Memo, if not nil, is shared by the runs of one case, and of parts of it.
	Memo *provider.Memo
	// Keep, if not nil, is given Terraform's side each time that it is played. That has the extra plans which Pulumi
	// does not get to, and a later run may.
	Keep func(terraform []trace.Step)
	// Announce, if not nil, is told what is about to be played.
	Announce func(what string)
}

// A large case is no hang. The limit grows with the case's size, and the bridge
// also gets a multiple of the time that Terraform took.
const (
	bytesPerLimit = 16 << 10
	Slowdown      = 20
)

// Case plays a case. An error means that the case is invalid, or wraps ErrAborted.
func (t Tools) Case(ctx context.Context, c *scenario.Case) ([]trace.Step, error) {
	steps, err := t.Against(ctx, c, nil)
	if err != nil {
		return nil, err
	}
	return steps, t.Recheck(ctx, c, steps)
}

// Against plays Pulumi's side of a case, and takes Terraform's from an earlier run, if that has all of it.
func (t Tools) Against(ctx context.Context, c *scenario.Case, earlier []trace.Step) ([]trace.Step, error) {
	ctx, stopProviders := context.WithCancel(ctx)
	defer stopProviders()
	t.Limit = callLimit(ctx, t.Limit*time.Duration(1+len(c.Encode())/bytesPerLimit))
	if edit.AnyField(c, func(f *scenario.Field) bool { return f.Pulumi.Asset }) {
		if err := CheckTempDir(); err != nil {
			return nil, err
		}
	}
	terraform, complete := t.recorded(c, earlier)
	if !complete {
		watch := effort.Start()
		err := Validate(c)
		if err == nil {
			terraform, err = newPlayer(t, terraformSide, t.Terraform(c)).play(ctx, c)
		}
		if err != nil {
			return nil, err
		}
		if t.Limit > 0 {
			t.Limit += Slowdown * watch.Elapsed()
		}
		if t.Keep != nil {
			t.Keep(paired(terraform, nil, earlier))
		}
	}
	pulumi, err := newPlayer(t, pulumiSide, t.Pulumi(c)).play(ctx, c)
	if err != nil {
		return nil, err
	}
	steps := paired(terraform, pulumi, earlier)
	if t.StepsOnly || pulumi[len(pulumi)-1].hung {
		return steps, nil
	}
	return steps, t.repeat(ctx, c, steps)
}

// recorded returns Terraform's side of some steps. They lack an extra plan of its if Pulumi did not get that far.
func (t Tools) recorded(c *scenario.Case, steps []trace.Step) (terraform []played[trace.Terraform], complete bool) {
	side := func(p *trace.Pair) *trace.Terraform {
		if p == nil {
			return nil
		}
		return &p.Terraform
	}
	for i, s := range steps {
		asked := c.Steps[i]
		settles := (asked.Op == scenario.Apply || asked.Op == scenario.Import) && !s.Terraform.Failed()
		if t.probes(i) && (settles && s.Settled == nil || isReordered(asked) && s.Reordered == nil) {
			return nil, false
		}
		terraform = append(terraform, played[trace.Terraform]{step: s.Terraform, reordered: side(s.Reordered), settled: side(s.Settled)})
	}
	return terraform, steps != nil
}

func (t Tools) probes(step int) bool { return !t.StepsOnly && (t.Probes == nil || t.Probes(step)) }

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
