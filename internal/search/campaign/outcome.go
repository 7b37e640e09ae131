package campaign

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reach"
	"github.com/bridgefuzz/bridgefuzz/internal/search/tried"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An Outcome is as much of a checked case as a campaign needs. Unlike the result, it is small enough to send from a worker.
type Outcome struct {
	NotJudged
	Violations []trace.Violation
	// Actions has Terraform's action in each plan that was compared.
	Actions []scenario.Action
	Counted StepCounts
	Tried   tried.Counts
	// Resource names the real one that the case is of, if any. Guessed holds the findings that it meets only with
	// invented code or odd values, and Reach what it meets without those.
	Resource string
	Guessed  []string
	Reach    reach.Survey
	// Hits are set by the Checker.
	Hits []Hit
}

// OutcomeOf sums up a result.
func OutcomeOf(c *scenario.Case, result *props.Result) Outcome {
	o := Outcome{Violations: result.Violations, Counted: countSteps(result.Steps), Resource: c.Resource}
	o.Invalid = slices.ContainsFunc(result.Steps, func(s trace.Step) bool { return s.Terraform.Failed() })
	if err := props.Rejected(c, result.Steps); err != nil && len(result.Violations) == 0 {
		o.Unjudged = secret.Of(c).Mask(err.Error())
	}
	compared := props.Compared(result.Steps)
	for _, i := range compared {
		o.Actions = append(o.Actions, result.Steps[i].Terraform.Action)
	}
	o.Tried = tried.Plans(c, compared)
	return o
}

// Known returns the findings of each violation that has some.
func (o Outcome) Known() (ids []string) {
	for _, v := range o.Violations {
		ids = append(ids, v.Findings...)
	}
	return ids
}

// WithNewHits returns the outcome with a hit for each violation of the case that no finding covers.
func (o Outcome) WithNewHits(c *scenario.Case) Outcome {
	for _, v := range o.Violations {
		if v.Finding == "" {
			o.Hits = append(o.Hits, Hit{Violation: v, Case: c})
		}
	}
	return o
}

// A Checker does one thing at a time for a campaign. An error is no case's fault, and ends the campaign.
type Checker interface {
	Check(context.Context, *scenario.Case) (Outcome, error)
	// Shrink makes the case of a hit as small as it can. With an error it still returns a failure that can be saved.
	Shrink(context.Context, Hit) (Failure, error)
	Stop()
}

// A NotJudged says what a check did not judge. The zero value is none.
type NotJudged struct {
	// Interrupted means that the context ended first.
	Interrupted bool
	// Invalid marks a case that Terraform rejects, in whole or in part, and Unsupported one that needs a newer SDK.
	Invalid, Unsupported bool
	// Unjudged says why nothing of the case was compared.
	Unjudged string
	// TooSlow is set if that was for lack of time, Lost if the resource's binary died, hung or needed its API, and
	// Aborted if a process of ours was killed or fell silent.
	TooSlow, Lost, Aborted bool
}

// A Hit is a violation that the campaign is looking for.
type Hit struct {
	Violation trace.Violation
	// Case shows the violation.
	Case *scenario.Case
}
