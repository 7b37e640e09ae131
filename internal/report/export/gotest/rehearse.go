package gotest

import (
	"context"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// rehearse finds a script with which the test's provider makes both tools answer as the case's does.
func (p *plot) rehearse(ctx context.Context) error {
	if p.isAbout(props.SameCloud) && len(p.goal.Path) == 0 {
		return inexpressible("same-cloud (%s) is about the cloud's objects, and the harness's provider keeps none", p.goal.Symptom)
	}
	for _, p.script = range p.scripts() {
		seen, err := p.stage(ctx)
		if err != nil {
			return err
		}
		if p.recursIn(seen) {
			p.seen = seen
			return nil
		}
	}
	return inexpressible("the answers depend on the case's cloud, and differ with a provider that reports fixed values")
}

// stage plays the plot with the test's provider, and notes what each tool sent it.
func (p *plot) stage(ctx context.Context) ([]trace.Step, error) {
	var terraform, pulumi *standIn
	models := p.tools()
	tools := models
	tools.Terraform = func(c *scenario.Case) play.Driver[trace.Terraform] {
		terraform = &standIn{plot: p}
		return stagedDriver[trace.Terraform]{models.Terraform(c), terraform}
	}
	tools.Pulumi = func(c *scenario.Case) play.Driver[trace.Pulumi] {
		pulumi = &standIn{plot: p}
		return stagedDriver[trace.Pulumi]{models.Pulumi(c), pulumi}
	}
	seen, err := tools.Case(ctx, p.Case)
	if err == nil {
		p.sent.terraform, p.sent.pulumi = terraform.sent, pulumi.sent
	}
	return seen, err
}

// canApplyLast reports whether both tools would succeed if the last step, a plan, were an apply.
func (p *plot) canApplyLast(ctx context.Context) bool {
	applied := *p
	applied.Case = p.Clone()
	applied.Steps[p.last()].Op = scenario.Apply
	seen, err := applied.stage(ctx)
	return err == nil && !seen[p.last()].Terraform.Failed() && !seen[p.last()].Pulumi.Failed()
}

// recursIn reports whether a rehearsal had the plot's answers, and its goal.
func (p *plot) recursIn(seen []trace.Step) bool {
	answer := func(of trace.Pulumi) kinds { return entriesAt(p.host().answer(of), nil) }
	for i, want := range p.seen {
		got := &seen[i]
		// A wrong update fails where the resource has no Update function, but the harness always adds one.
		pulumiRecurs := got.Pulumi.Action == want.Pulumi.Action || want.Pulumi.Failed() && got.Pulumi.Action == scenario.Update
		if got.Terraform.Action != want.Terraform.Action || got.Terraform.Effect() != want.Terraform.Effect() ||
			!pulumiRecurs || !maps.Equal(answer(got.Pulumi), answer(want.Pulumi)) {
			return false
		}
		got.Terraform.Cloud, got.Pulumi.Cloud = want.Terraform.Cloud, want.Pulumi.Cloud
	}
	if p.isAbout(props.SameCloud) {
		return p.sent.terraform != p.sent.pulumi
	}
	return p.goal == nil || slices.ContainsFunc(p.violations(seen), func(v trace.Violation) bool { return standsFor(v, *p.goal) })
}

// A standIn is the test's provider, in process.
type standIn struct {
	plot *plot
	// next is the first step that has not begun.
	next   int
	remote map[string]any
	sent   string
}

// advance moves on to the next step that reads the cloud.
func (s *standIn) advance() {
	for !reads(s.plot.Steps[s.next].Op) {
		s.next++
	}
	if remote := s.plot.script[s.next]; remote != nil {
		s.remote = remote
	}
	s.next++
}

// watches reports whether the provider is to note what it is sent.
func (s *standIn) watches() bool { return s.plot.isAbout(props.SameCloud) && s.next > s.plot.last() }

// A stagedDriver gives a tool the stand-in in place of the case's provider.
type stagedDriver[T any] struct {
	play.Driver[T]
	standIn *standIn
}

func (d stagedDriver[T]) Use(ctx context.Context, p provider.Provider) error {
	return d.Driver.Use(ctx, d.standIn.plot.harnessOf(p.SDK).withStandIn(p, d.standIn))
}

func (d stagedDriver[T]) Apply(ctx context.Context, step scenario.Step) (T, error) {
	d.standIn.advance()
	return d.Driver.Apply(ctx, step)
}

func (d stagedDriver[T]) Adopt(ctx context.Context, _ string, step scenario.Step) (T, error) {
	d.standIn.advance()
	return d.Driver.Adopt(ctx, objectID, step)
}

func (d stagedDriver[T]) Refresh(ctx context.Context) (T, error) {
	d.standIn.advance()
	return d.Driver.Refresh(ctx)
}

func (d stagedDriver[T]) Import(ctx context.Context, _ string) (T, error) {
	d.standIn.advance()
	return d.Driver.Import(ctx, objectID)
}
