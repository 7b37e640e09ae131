package worker

import (
	"context"
	"errors"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// jobs does the work inside a worker's process.
type jobs struct {
	known *corpus.Corpus
	tell  func(*scenario.Case, *props.Result) string
}

func (j jobs) do(ctx context.Context, r request) reply {
	if r.Job == surveyJob {
		return reply{Text: bridge.Version(), Fixed: check.Fixed(j.known)}
	}
	if r.Job == drawJob {
		limited, cancel := play.Within(ctx, drawSlack*r.Limit)
		defer cancel()
		c, err := r.Order.Make(limited)
		if err != nil {
			return unjudged(ctx, err, err.Error())
		}
		return reply{Case: c.Encode()}
	}
	c, err := scenario.Decode(r.Case)
	if err != nil {
		return unjudged(ctx, err, err.Error())
	}
	if r.Job == shrinkJob {
		ctx, cancel := context.WithTimeout(ctx, shrinkLimit)
		defer cancel()
		smallest, v := shrink.Violation(ctx, c, r.Violation, j.known)
		return reply{Outcome: campaign.Outcome{Shortfall: campaign.Shortfall{Cut: ctx.Err() != nil}, Violations: []trace.Violation{v}}, Case: smallest.Encode()}
	}
	checker := check.Checker{Known: j.known, Search: r.Options.Search}
	switch {
	case r.Job == resumeJob:
		checker = check.Checker{Tools: play.Tools{Extras: play.StepsOnly}}
	case r.Options.StepsOnly:
		checker.Tools.Extras = play.StepsOnly
	case r.Options.Search:
		checker.Tools.Extras = play.Sampled
	}
	limited, cancel := play.Within(ctx, r.Limit)
	defer cancel()
	result, err := checker.Check(limited, c)
	switch {
	case err != nil:
		return unjudged(ctx, err, secret.Of(c).Mask(err.Error()))
	case r.Job == resumeJob:
		return reply{Case: resumed(c, r.Step, result.Steps[r.Step]).Encode()}
	case r.Job == describeJob:
		return reply{Text: j.tell(c, result)}
	}
	o := campaign.OutcomeOf(c, result)
	if r.Options.Steps {
		o.Steps = digests(c, result.Steps)
	}
	if c.Resource != "" && r.Options.Search && o.Known() != nil {
		o.Guessed = guessed(limited, checker, c, o.Known())
	}
	return reply{Outcome: o}
}

// drawSlack is how many times as long as a case's check its making may take.
const drawSlack = 3

func unjudged(ctx context.Context, err error, why string) reply {
	if errors.Is(err, play.ErrAborted) && ctx.Err() == nil {
		return reply{Error: why}
	}
	return reply{Outcome: campaign.Outcome{Shortfall: campaign.Shortfall{
		Cut: ctx.Err() != nil, Unjudged: why, Invalid: !play.IsUnjudged(err) && !errors.Is(err, provider.ErrUnsupported),
		Unsupported: errors.Is(err, provider.ErrUnsupported), TooSlow: errors.Is(err, play.ErrTooSlow),
		Lost: errors.Is(err, binary.ErrLost), Aborted: errors.Is(err, play.ErrProcessLost),
	}}}
}

// guessed returns those of a real resource's findings that it does not show with only plain values and its own code.
func guessed(ctx context.Context, checker check.Checker, c *scenario.Case, known []string) []string {
	plain := draw.Plain(c, len(binary.Given()) == 0)
	if plain == nil {
		return nil
	}
	result, err := checker.Check(ctx, plain)
	if err != nil {
		return known
	}
	return slices.DeleteFunc(known, func(id string) bool {
		return slices.Contains(campaign.Outcome{Violations: result.Violations}.Known(), id)
	})
}

func digests(c *scenario.Case, steps []trace.Step) (all []campaign.Step) {
	for i, step := range steps {
		terraform, pulumi := step.Terraform, step.Pulumi
		digest := campaign.Step{
			Changes: c.Steps[i].Op != scenario.Plan, Terraform: terraform.Action, Pulumi: pulumi.Action,
			Clouds: terraform.Cloud.Fingerprint() + pulumi.Cloud.Fingerprint(),
		}
		if !pulumi.Outputs.IsNull() && !terraform.State.IsNull() {
			digest.Stored = pulumi.Inputs.String() + pulumi.Outputs.String()
		}
		all = append(all, digest)
	}
	return all
}

// resumed starts from exactly what a step stored. After an apply it first plans the same
// configuration, as a user does who has upgraded nothing but the provider.
func resumed(c *scenario.Case, i int, stored trace.Step) *scenario.Case {
	next, r := c.Clone(), release.At(c, i)
	next.Finding, next.Schema, next.SDK, next.SchemaVersion, next.Binary = nil, next.SchemaAt(i), r.SDK, r.SchemaVersion, r.Binary
	steps := []scenario.Step{{
		Op: scenario.State, Values: stored.Terraform.State.Without("id"),
		Pulumi: &scenario.StoredState{Inputs: stored.Pulumi.Inputs, Outputs: stored.Pulumi.Outputs},
	}}
	if asked := next.Steps[i]; asked.Op == scenario.Apply {
		steps = append(steps, scenario.Step{Op: scenario.Plan, Config: asked.Config, IgnoreChanges: asked.IgnoreChanges, PulumiIgnoreChanges: asked.PulumiIgnoreChanges})
	}
	next.Steps = append(steps, next.Steps[i+1:]...)
	if j := slices.IndexFunc(next.Steps, func(s scenario.Step) bool { return s.Op.Plans() }); j >= 0 && next.Steps[j].Provider.IsNull() {
		next.Steps[j].Provider = r.Config
	}
	for j := range next.Steps {
		next.Steps[j].Expect = nil
	}
	return next
}
