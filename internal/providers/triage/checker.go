package triage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Checker is a campaign.Checker whose Pulumi is a bridged provider's own program. It takes cases of a state and
// plans, on a Terraform binary, and judges each plan as a user's report.
type Checker struct{ Triager }

// Plans judges each plan of such a case. Each verdict has a case of the state and that plan.
func (triager Triager) Plans(ctx context.Context, c *scenario.Case) (verdicts []Verdict, err error) {
	mapped := triager.Bridged.Resource(c.Resource)
	onlyPlans := len(c.Steps) > 1 && !slices.ContainsFunc(c.Steps[1:], func(s scenario.Step) bool { return s.Op != scenario.Plan })
	if mapped == nil || c.Steps[0].Op != scenario.State || !onlyPlans {
		return nil, errors.New("--pulumi-provider takes only a case of one of its resources, with a state and then plans")
	}
	triager.Fits = true // the case names its binary
	const id = "id-1"
	state := values.Fit(mapped.Field, c.Steps[0].Values)
	stored := mapped.LegacyState(values.Configurable(mapped.Block, state), state, id)
	if c.SchemaVersion > 0 {
		stored.Outputs = spelling.WithVersion(stored.Outputs, c.SchemaVersion)
	}
	for _, step := range c.Steps[1:] {
		v := triager.judge(ctx, Record{Question: bridged.Question{
			URN: resource.NewURN("dev", "bridgefuzz", "", tokens.Type(mapped.Token), "example"), ID: id,
			Inputs: stored.Inputs, Outputs: stored.Outputs, News: mapped.ToPulumi(values.Fit(mapped.Field, step.Config)),
		}})
		if v.Doubt = secret.Of(c).Mask(v.Doubt); errors.Is(v.failure, play.ErrAborted) {
			return nil, guard.Restated(v.Doubt, v.failure)
		} else if v.Result != nil {
			v.Result.Steps[planStep].Terraform = v.trial.realPlan(v.Result)
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

// Check implements campaign.Checker.
func (k Checker) Check(ctx context.Context, c *scenario.Case) (result campaign.Outcome, err error) {
	verdicts, err := k.Plans(ctx, c)
	if ctx.Err() != nil {
		return campaign.Outcome{NotJudged: campaign.NotJudged{Interrupted: true}}, nil
	} else if err != nil && !errors.Is(err, play.ErrAborted) {
		return campaign.Outcome{NotJudged: campaign.NotJudged{Invalid: true, Unjudged: err.Error()}}, nil
	}
	result.Resource = c.Resource
	for i, v := range verdicts {
		if v.Answer == CannotTell {
			result.Unjudged = cmp.Or(result.Unjudged, v.Doubt)
			continue
		}
		result.Actions = append(result.Actions, v.Result.Steps[planStep].Terraform.Action)
		for _, violation := range v.Result.Violations {
			if result.Violations = append(result.Violations, violation); violation.Finding == "" {
				alone := edit.Only(c, func(step int) bool { return step == 0 || step == i+1 })
				result.Hits = append(result.Hits, campaign.Hit{Violation: violation, Case: alone})
			}
		}
	}
	if result.Invalid = result.Actions == nil; !result.Invalid {
		result.Unjudged = ""
	}
	return result, err
}

// Shrink implements campaign.Checker.
func (k Checker) Shrink(ctx context.Context, hit campaign.Hit) (campaign.Failure, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	hit.Case = reduce.Steps(ctx, hit.Case, func(c *scenario.Case) bool {
		result, _ := k.Check(ctx, c) // a failure is no hit
		i := slices.IndexFunc(result.Hits, func(h campaign.Hit) bool { return props.SameSymptom(hit.Violation)(h.Violation) })
		if i >= 0 {
			hit.Violation = result.Hits[i].Violation
		}
		return i >= 0
	})
	return campaign.Failure{Hit: hit, Shrunk: ctx.Err() == nil}, nil
}

// Stop implements campaign.Checker. The programs are the caller's.
func (Checker) Stop() {}

// Draw returns a case of a state that an apply leaves, and the plans that follow it.
func Draw(ctx context.Context, order draw.Order) (*scenario.Case, campaign.Outcome, error) {
	order.DynamicOnly = true
	c, err := order.Make(ctx)
	var steps []trace.Terraform
	if err == nil {
		steps, err = play.Tools{}.TerraformOnly(ctx, c)
	}
	first := slices.IndexFunc(steps, func(step trace.Terraform) bool { return !step.State.IsNull() })
	if err != nil || first < 0 {
		lost := errors.Is(err, binary.ErrLost)
		why := campaign.NotJudged{Interrupted: ctx.Err() != nil, Lost: lost, Invalid: !lost, Unjudged: "no state could be made"}
		return nil, campaign.Outcome{Resource: order.Resource, NotJudged: why}, nil
	}
	plans := []scenario.Step{{Op: scenario.State, Values: steps[first].State.Without("id")}}
	for _, step := range release.ForTerraform(c).Steps[first:] {
		if step.Op.Plans() {
			plans = append(plans, scenario.Step{Op: scenario.Plan, Config: step.Config})
		}
	}
	c.Steps = plans
	return c, campaign.Outcome{}, nil
}
