package worker

import (
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/search/tried"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

type job int

const (
	checkJob job = iota
	shrinkJob
	resumeJob
	describeJob
	surveyJob
	drawJob
)

// A request has the fields that its job needs. Cases travel as their files would, so what is saved is
// exactly what ran.
type request struct {
	Job       job
	Case      []byte
	Options   Options
	Violation trace.Violation
	Step      int
	Order     draw.Order
	// Limit is the time for the case. Zero is no limit.
	Limit time.Duration
}

type reply struct {
	Outcome
	// Error is no case's fault.
	Error string
	Case  []byte
	Text  string
	Fixed []string
}

// Options adjust a check.
type Options struct {
	// StepsOnly leaves out the extra plans that some properties need.
	StepsOnly bool
	// Steps asks for Outcome.Steps.
	Steps bool
	// Thrifty has the second run repeat only some of the plans.
	Thrifty bool
}

// An Outcome is what a case did on one bridge.
type Outcome struct {
	campaign.Shortfall
	// Guessed is as in a campaign.Result.
	Guessed []string
	// Actions has Terraform's action in each plan that was compared.
	Actions    []scenario.Action
	Counted    campaign.StepCounts
	Tried      tried.Counts
	Violations []trace.Violation
	Steps      []Step
}

// Known returns the findings of each violation that has some.
func (o Outcome) Known() (ids []string) {
	for _, v := range o.Violations {
		ids = append(ids, v.Findings...)
	}
	return ids
}

// A Step is enough of one to tell whether two bridges are still at the same point.
type Step struct {
	// Changes is false for a plan, which leaves everything as it was.
	Changes           bool
	Terraform, Pulumi scenario.Action
	// Clouds is what both tools leave in their clouds, and Stored what Pulumi stores, if anything.
	Clouds, Stored string
}
