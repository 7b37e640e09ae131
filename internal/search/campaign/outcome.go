package campaign

import (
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
	Shortfall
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
	if err := props.Rejected(c, result.Steps); err != nil {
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
